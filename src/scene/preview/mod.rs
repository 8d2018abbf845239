//! Playing a scene with its own actors and events, and checking what the camera does.
//!
//! ```
//! use viewrig::scene::Scene;
//! use viewrig::scene::preview::{Preview, check};
//!
//! let scene = Scene::parse(r#"
//!     version = 1
//!     cameras.chase = { rig = "follow", start = true }
//!     actors.hero.path = [{ time = 0, position = [0, 0, 0] }, { time = 2, position = [6, 0, 0] }]
//! "#)?;
//! let mut preview = Preview::new(&scene)?;
//! while let Some(frame) = preview.step() {
//!     assert_eq!(frame.shot.pose.position.z, 6.0);
//! }
//! assert!(check(&scene)?.is_empty());
//! # Ok::<(), viewrig::scene::SceneError>(())
//! ```

mod check;
mod game;
mod motion;
mod players;
mod warning;

pub use check::check;
pub use players::Pane;
pub use warning::{Problem, Warning};

use super::load::refused;
use super::script::Script;
pub use super::script::{Actor, Form, Prop};
use super::{Scene, SceneError};
use crate::debug::Sink;
use crate::director::Director;
use crate::effect::Sweep;
use crate::lane::Lane;
use crate::math::{Quat, Vec3};
use crate::shot::Shot;
use crate::solve::Split;
use crate::status::Status;
use crate::view::Pose;
use crate::vr::{MultiView, Reference, Tracking};
use players::Players;

/// A sweep ends this near a surface, in metres, or after so many steps.
const CONTACT: f32 = 1e-3;
const SWEEP_STEPS: usize = 48;

/// One frame of a [`Preview`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PreviewFrame {
    /// In seconds from the start.
    pub time: f32,
    /// What the player sees, after the effects. With a headset it is the body, and on a split screen
    /// the first pane.
    pub shot: Shot,
    /// The flags of the director, the effects and the headset.
    pub status: Status,
}

/// A scene that plays itself. It allocates when it is made, and never after.
#[derive(Debug)]
pub struct Preview<'a> {
    scene: &'a Scene,
    players: Players<'a>,
    views: Option<MultiView>,
    frame: u32,
    status: Status,
}

impl<'a> Preview<'a> {
    /// A preview before its first frame.
    pub fn new(scene: &'a Scene) -> Result<Self, SceneError> {
        let views = scene.headset().map(|(display, player)| MultiView::new(display, player));
        Ok(Self {
            scene,
            players: Players::new(scene)?,
            views: views.transpose().map_err(refused)?,
            frame: 0,
            status: Status::OK,
        })
    }

    /// Plays the next frame, if there is one.
    pub fn step(&mut self) -> Option<PreviewFrame> {
        let script = &self.scene.script;
        let (time, dt) = (self.frame as f32 / script.rate, 1.0 / script.rate);
        if time > script.duration {
            return None;
        }
        self.frame += 1;
        self.players.step(time, dt, |sweep| cast(script, time, sweep));
        let mut shot = self.panes().first()?.shot;
        self.status = self.panes().iter().fold(Status::OK, |all, pane| all | pane.status);
        let head = self.head(time);
        if let Some(views) = &mut self.views {
            shot = Shot { cut: shot.cut, ..self.players.director(0).effects().unshaken() };
            self.status |= views.update(&shot, Tracking::Head(head));
        }
        Some(PreviewFrame { time, shot, status: self.status })
    }

    /// The director, as the last frame left it. On a split screen it is the first pane's.
    pub fn director(&self) -> &Director {
        self.players.director(0)
    }

    /// What each player who is present saw on the last frame.
    pub fn panes(&self) -> &[Pane] {
        &self.players.panes
    }

    /// The screen that splits and joins, if two players shared it on the last frame.
    pub fn split(&self) -> Option<&Split> {
        self.players.shared.as_ref().map(|(split, ..)| split)
    }

    /// Draws the director of the pane with this index.
    pub fn draw_pane(&self, pane: usize, sink: &mut dyn Sink) {
        self.players.director(pane).draw_shapes(sink);
    }

    /// The last frame's views, if the scene has a headset.
    pub fn views(&self) -> &[Shot] {
        self.views.as_ref().map_or(&[], MultiView::shots)
    }

    /// The actors, with the hero first.
    pub fn actors(&self) -> &'a [Actor] {
        &self.scene.script.actors
    }

    /// The scenery.
    pub fn scenery(&self) -> &'a [Prop] {
        &self.scene.script.scenery
    }

    /// Draws the director, the effects and the flags of the last frame.
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.draw_pane(0, sink);
        self.status.draw(sink);
    }

    /// The head in tracking space: at rest, but for the scene's tracks.
    fn head(&self, time: f32) -> Pose {
        let standing =
            self.scene.headset().filter(|(_, player)| player.reference == Reference::Floor);
        let rest = Vec3::Y * standing.map_or(0.0, |(_, player)| player.real_height);
        let [position, rotation] = &self.scene.script.head;
        Pose::new(
            rest + position.as_ref().and_then(|track| track.sample(time)).unwrap_or(Vec3::ZERO),
            rotation.as_ref().and_then(|track| track.sample(time)).unwrap_or(Quat::IDENTITY),
        )
    }
}

/// How far a sphere gets through the scenery and the platforms. It can always advance by its distance to a solid.
fn cast(script: &Script, time: f32, sweep: &Sweep) -> Option<f32> {
    let hit = |prop: &Prop| {
        let mut along = 0.0;
        for _ in 0..SWEEP_STEPS {
            let gap = prop.distance(sweep.origin + sweep.direction * along) - sweep.radius;
            if gap < CONTACT {
                return Some(along);
            }
            along += gap;
            if along > sweep.length {
                break;
            }
        }
        None
    };
    let platforms = script.actors.iter().filter_map(|actor| hit(&actor.solid(time)?));
    script
        .scenery
        .iter()
        .filter(|prop| prop.solid)
        .filter_map(hit)
        .chain(platforms)
        .reduce(Lane::min)
}
