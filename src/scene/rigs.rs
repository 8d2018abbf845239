//! A camera's rig: its config, and the tracks that drive the config.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;

use super::animate::{Animate, channels};
use super::context::{Context, Indices};
use super::error::Parsed;
use super::fields;
use super::node::Node;
use super::setting::Config;
use crate::catalog::each;
use crate::director::{Director, DirectorError, External, Settings};
use crate::rig::{self, Drive, Rig};

/// A checked config of any rig.
pub(super) trait AnyRig: Any + Debug + Send + Sync {
    /// The same rig, naming a director's rails and tracks in place of the scene's.
    fn translated(&self, indices: &Indices) -> Box<dyn AnyRig>;

    /// Adds the camera to a director, or replaces what `old` put there.
    fn install(&self, name: &str, director: &mut Director, old: Option<&dyn AnyRig>) -> Installed;

    fn is_animated(&self) -> bool;

    /// Whether the hero has any say in what it shows.
    fn follows_hero(&self) -> bool;

    /// Whether its config gives it a weight, which only an overlay can have.
    fn weighs_itself(&self) -> bool;
}

type Installed = Result<(), DirectorError>;
type Reader = fn(&mut Context<'_>, &Node<'_>, &[&str]) -> Parsed<Arc<dyn AnyRig>>;

/// Reads a camera's table, which has the keys of its rig and `others`.
pub(super) fn read(
    context: &mut Context<'_>,
    table: &Node<'_>,
    others: &[&str],
) -> Parsed<Arc<dyn AnyRig>> {
    let mut rigs = Vec::<(&str, Reader)>::new();
    each!(camera, R => { rigs.push((R::NAME, read_as::<R>)) });
    table.require(table.is_table(), "a table")?;
    table.child("rig").word(&rigs)?(context, table, others)
}

trait SceneRig: Rig + Config + Copy + Debug + PartialEq + Send + Sync + 'static {}

impl<R: Rig + Config + Copy + Debug + PartialEq + Send + Sync + 'static> SceneRig for R {}

#[derive(Clone, Debug, PartialEq)]
struct Configured<R> {
    config: R,
    animate: Option<Animate>,
}

fn read_as<R: SceneRig>(
    context: &mut Context<'_>,
    table: &Node<'_>,
    others: &[&str],
) -> Parsed<Arc<dyn AnyRig>> {
    let mut config: R = fields::read(context, table, others)?;
    config.prepare().map_err(|error| table.refuse(error))?;
    let animate = table.child("animate");
    let animate = animate.given().map(|node| Animate::read(context, node, &channels(&mut config)));
    Ok(Arc::new(Configured { config, animate: animate.transpose()? }))
}

impl<R: SceneRig> AnyRig for Configured<R> {
    fn translated(&self, indices: &Indices) -> Box<dyn AnyRig> {
        let Self { mut config, mut animate } = self.clone();
        config.settings().for_each(|(_, setting)| fields::renumber(setting, indices));
        animate.iter_mut().for_each(|animate| animate.renumber(indices));
        Box::new(Self { config, animate })
    }

    fn install(&self, name: &str, director: &mut Director, old: Option<&dyn AnyRig>) -> Installed {
        let is_unedited = old.is_some_and(|old| (old as &dyn Any).downcast_ref() == Some(self));
        if director.camera(name).is_err() {
            director.add_camera(name, &self.config, Settings::default())?;
        } else if is_unedited && director.is_at_level_origin(name) {
            // Replacing an animation, even by itself, would start an easing.
            return Ok(());
        } else {
            director.set_config(name, &self.config)?;
        }
        // Otherwise any animation is the game's own, and stays.
        if self.is_animated() || old.is_some_and(AnyRig::is_animated) {
            director.set_animation(name, self.animate.as_ref().map(Animate::animation::<R>))?;
        }
        Ok(())
    }

    fn is_animated(&self) -> bool {
        self.animate.is_some()
    }

    fn follows_hero(&self) -> bool {
        let config: &dyn Any = &self.config;
        let by_clock = |clip: &rig::Animated| !matches!(clip.drive, Drive::Rail(_));
        !(config.is::<External>() || config.downcast_ref().is_some_and(by_clock))
    }

    fn weighs_itself(&self) -> bool {
        let dynamic = (&self.config as &dyn Any).downcast_ref::<rig::Dynamic>();
        dynamic.is_some_and(|config| config.rail_weight != rig::RailWeight::Full)
    }
}
