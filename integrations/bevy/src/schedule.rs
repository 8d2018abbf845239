//! When cameras run.
//!
//! Their steps have a schedule of their own, which both of Bevy's clocks run. A rig adds its system
//! to it when its first camera appears, so a game names its rigs nowhere else.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

/// The plugin's systems, to order a game's own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewrigSystems {
    /// Reads the targets and steps the cameras: in `PostUpdate`, or for those with
    /// [`FixedSteps`](crate::FixedSteps) in `FixedLast`.
    Step,
    /// Writes each `Transform` and `Projection` and announces cuts, in `PostUpdate`. Transforms
    /// propagate after it.
    Present,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StepCameras;

/// The parts of [`StepCameras`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Prepare,
    Step,
}

/// Which clock is running [`StepCameras`].
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Clock {
    #[default]
    Frame,
    Fixed,
}

impl Clock {
    #[inline]
    pub fn of(has_fixed_steps: bool) -> Self {
        if has_fixed_steps { Self::Fixed } else { Self::Frame }
    }

    pub fn step(self, world: &mut World) {
        *world.resource_mut() = self;
        world.run_schedule(StepCameras);
    }
}
