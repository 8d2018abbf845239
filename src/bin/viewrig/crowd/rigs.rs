//! How each rig is set up for a crowd, and what it is fed.

use viewrig::rail::Point;
use viewrig::rig::{Aim, Fit, Follow, Leash, LeashInput, Orbit, OrbitInput};
use viewrig::{Assets, Lens, Rig, Shot, Sphere, Spheres, Vec2, Vec3};

use super::neighbours::{FRAMING_DISTANCE, Grid, MAX_NEIGHBOURS, Neighbour};
use crate::tracks::Track;

/// The bounds of a walker's head and shoulders, in metres.
pub const WALKER_RADIUS: f32 = 0.5;

pub type Input<C> = <<C as CrowdRig>::Rig as Rig>::Input<f32>;

/// A kind of camera that `viewrig crowd` can give to every walker.
pub trait CrowdRig {
    type Rig: Rig + 'static;
    /// What is kept for each walker between frames, to make its input from.
    type Memory: Default;

    /// How far off [`Surroundings::neighbours`] may be, in metres. With `None` there are none.
    const NEIGHBOUR_RADIUS: Option<f64> = None;

    fn config(&self) -> &Self::Rig;

    fn input(&mut self, memory: &mut Self::Memory, around: &Surroundings<'_>) -> Input<Self>;

    fn assets(&self) -> &dyn Assets {
        &()
    }

    /// Is called with each input and its shot, to gather figures for the summary.
    fn observe(&mut self, _input: &Input<Self>, _shot: &Shot) {}

    /// Lines of its own for the summary.
    fn summary_lines(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One walker's frame, relative to the origin of its camera.
pub struct Surroundings<'a> {
    pub walker: Neighbour,
    pub track: &'a Track,
    /// In seconds, on the track's clock.
    pub time: f64,
    pub origin: Point,
    /// The part of this frame's move that was a jump.
    pub jumped: Point,
    pub grid: Option<&'a Grid>,
}

impl Surroundings<'_> {
    pub fn hero(&self) -> Vec3 {
        (self.walker.hero - self.origin).narrowed()
    }

    /// The number and the position of each of the `N` nearest walkers, nearest first.
    pub fn neighbours<const N: usize>(&self) -> impl Iterator<Item = (u32, Vec3)> {
        let nearest = self.grid.into_iter().flat_map(|grid| grid.nearest::<N>(self.walker));
        nearest.map(|other| (other.number, (other.hero - self.origin).narrowed()))
    }
}

/// A rig whose input is made from the hero's position alone.
struct HeroRig<R: Rig>(R, fn(Vec3) -> R::Input<f32>);

impl<R: Rig + 'static> CrowdRig for HeroRig<R> {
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
    HeroRig(Follow::default().lens(lens), |hero| hero)
}

pub fn aim(lens: Lens, screen: Vec2) -> impl CrowdRig {
    HeroRig(Aim::default().lens(lens).screen(screen), |hero| hero)
}

pub fn leash(lens: Lens, screen: Vec2) -> impl CrowdRig {
    HeroRig(Leash::default().lens(lens).screen(screen), |hero| LeashInput::new(hero, 0.0))
}

pub fn orbit(lens: Lens) -> impl CrowdRig {
    // With no player at the stick, it swings behind the walker.
    let config = Orbit::default().pivot(Vec3::ZERO).recenter(true).lens(lens);
    HeroRig(config, OrbitInput::new)
}

const GROUP: usize = 1 + MAX_NEIGHBOURS;

struct FitRig(Fit<GROUP>);

impl CrowdRig for FitRig {
    type Rig = Fit<GROUP>;
    type Memory = ();

    const NEIGHBOUR_RADIUS: Option<f64> = Some(FRAMING_DISTANCE);

    fn config(&self) -> &Fit<GROUP> {
        &self.0
    }

    fn input(&mut self, (): &mut (), around: &Surroundings<'_>) -> Spheres<GROUP> {
        let neighbours = around.neighbours::<MAX_NEIGHBOURS>().map(|(_, position)| position);
        let centers = [around.hero()].into_iter().chain(neighbours);
        Spheres::from(&centers.map(|center| Sphere::new(center, WALKER_RADIUS)).collect())
    }
}

pub fn fit(lens: Lens) -> impl CrowdRig {
    // A narrow lens must be free to back off as far as the group needs.
    FitRig(Fit::default().lens(lens).spring(true).distance(viewrig::Interval::new(4.0, 5e4)))
}
