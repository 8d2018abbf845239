//! How each rig is set up for a crowd, and what it is fed.

use viewrig::rig::{Aim, Fit, Follow, Leash, LeashInput};
use viewrig::{Assets, Lens, Rig, Sphere, Spheres, Vec2, Vec3};

use super::neighbours::{Grid, MAX_NEIGHBOURS, Neighbour};
use super::point::Point;

/// The bounds of a walker's head and shoulders, in metres.
const WALKER_RADIUS: f32 = 0.5;

pub type Input<C> = <<C as CrowdRig>::Rig as Rig>::Input<f32>;

/// A kind of camera that `viewrig crowd` can give to every walker.
pub trait CrowdRig {
    type Rig: Rig;
    /// What is kept for each walker between frames, to make its input from.
    type Memory: Default;

    /// How far off [`Surroundings::neighbours`] may be, in metres. With `None` there are none.
    const NEIGHBOUR_RADIUS: Option<f64> = None;
    /// Whether the config or the assets hold positions, which are then relative to
    /// [`Timeline::origin`](super::Timeline::origin). If not, each camera keeps an origin near it.
    const IS_TIED_TO_SCENE: bool = false;

    fn config(&self) -> &Self::Rig;

    fn input(&mut self, memory: &mut Self::Memory, around: &Surroundings<'_>) -> Input<Self>;

    fn assets(&self) -> &dyn Assets {
        &()
    }

    /// Lines of its own for the summary.
    fn summary_lines(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One walker's frame, relative to the origin of its camera.
pub struct Surroundings<'a> {
    pub walker: Neighbour,
    pub origin: Point,
    pub grid: Option<&'a Grid>,
}

impl Surroundings<'_> {
    pub fn hero(&self) -> Vec3 {
        (self.walker.hero - self.origin).narrowed()
    }

    /// The number and the position of each of the nearest walkers, nearest first.
    pub fn neighbours(&self) -> impl Iterator<Item = (u32, Vec3)> {
        let nearest = self.grid.into_iter().flat_map(|grid| grid.nearest(self.walker));
        nearest.map(|other| (other.number, (other.hero - self.origin).narrowed()))
    }
}

/// A rig whose input is made from the hero's position alone.
struct OnHero<R: Rig>(R, fn(Vec3) -> R::Input<f32>);

impl<R: Rig> CrowdRig for OnHero<R> {
    type Rig = R;
    type Memory = ();

    fn config(&self) -> &R {
        &self.0
    }

    fn input(&mut self, (): &mut (), around: &Surroundings<'_>) -> Input<Self> {
        self.1(around.hero())
    }
}

pub fn follow(lens: Lens) -> impl CrowdRig {
    OnHero(Follow::default().lens(lens), |hero| hero)
}

pub fn aim(lens: Lens, screen: Vec2) -> impl CrowdRig {
    OnHero(Aim::default().lens(lens).screen(screen), |hero| hero)
}

pub fn leash(lens: Lens, screen: Vec2) -> impl CrowdRig {
    OnHero(Leash::default().lens(lens).screen(screen), |hero| LeashInput::new(hero, 0.0))
}

const GROUP: usize = 1 + MAX_NEIGHBOURS;

struct OnGroup(Fit<GROUP>);

impl CrowdRig for OnGroup {
    type Rig = Fit<GROUP>;
    type Memory = ();

    const NEIGHBOUR_RADIUS: Option<f64> = Some(6.0);

    fn config(&self) -> &Fit<GROUP> {
        &self.0
    }

    fn input(&mut self, (): &mut (), around: &Surroundings<'_>) -> Spheres<GROUP> {
        let centers = [around.hero()].into_iter().chain(around.neighbours().map(|(_, at)| at));
        Spheres::from(&centers.map(|center| Sphere::new(center, WALKER_RADIUS)).collect())
    }
}

pub fn fit(lens: Lens) -> impl CrowdRig {
    // A narrow lens must be free to back off as far as the group needs.
    OnGroup(Fit::default().lens(lens).distance(viewrig::Interval::new(4.0, 5e4)))
}
