//! Cameras of one rig each, which step in batches.

use bevy_camera::Camera2d;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use bevy_time::Time;
use viewrig::director::Aspect;
use viewrig::view::GateFit;
use viewrig::{CameraId, Error, Lens, Rig, Shot, Status, VecBatch, batch::absent};

use crate::convert::ToViewrig;
use crate::fixed::FixedSteps;
use crate::schedule::{Clock, Stage, StepCameras};
use crate::shot::CameraShot;
use crate::target::{Follows, Targets};

/// Drives a camera with one rig, such as `Follow`, `Orbit` or a rig of your own.
///
/// All cameras of a rig step as one batch. Collision, shake, rails, rooms and blends need a
/// [`CameraDirector`](crate::CameraDirector). Inserting this anew starts the camera afresh.
#[derive(Component)]
#[require(CameraShot)]
#[component(on_add = enrol::<R>, on_discard = release::<R>)]
pub struct CameraRig<R: Rig + Clone + Send + Sync + 'static> {
    config: R,
    fit: GateFit,
    feed: Option<R::Input<f32>>,
    /// Whether the input in its slot was a feed, which must not count twice.
    was_fed: bool,
    place: Option<(Clock, CameraId)>,
    /// Whether the batch has yet to hear of a new config, a settle or a teleport.
    pending: bool,
    settle: bool,
    teleport: Option<Vec3>,
    /// The aspect that the batch's config was made for, and the shape to give its shots.
    aspect: Option<f32>,
    finish: Option<Aspect>,
    /// A lens that is known to have that shape already.
    in_shape: Option<Lens>,
    error: Option<Error>,
}

impl<R: Rig + Clone + Send + Sync + 'static> CameraRig<R> {
    /// A camera that settles on its first input. A bad config is logged, and moves nothing.
    pub fn new(config: R) -> Self {
        Self {
            config,
            fit: GateFit::Vertical,
            feed: None,
            was_fed: false,
            place: None,
            pending: true,
            settle: false,
            teleport: None,
            aspect: None,
            finish: None,
            in_shape: None,
            error: None,
        }
    }

    /// Sets what the lens keeps in a view of another shape. By default that is its height.
    #[must_use]
    pub fn fit(self, fit: GateFit) -> Self {
        Self { fit, ..self }
    }

    /// The config, as it was given.
    pub fn config(&self) -> &R {
        &self.config
    }

    /// Edits the config. The camera keeps its state, and if the edit is bad, its last good config.
    pub fn config_mut(&mut self) -> &mut R {
        self.pending = true;
        &mut self.config
    }

    /// Why the config, or the last teleport, was refused.
    pub fn error(&self) -> Option<Error> {
        self.error
    }

    /// Gives the next step this input, in place of what it makes of the entity that it follows.
    pub fn feed(&mut self, input: R::Input<f32>) {
        self.feed = Some(input);
    }

    /// Makes the next step snap to rest, with a cut.
    pub fn settle(&mut self) {
        (self.settle, self.pending) = (true, true);
    }

    /// Moves along with a target that was warped by `delta`. The next step is a cut.
    pub fn teleport(&mut self, delta: Vec3) {
        (self.teleport, self.pending) = (Some(self.teleport.unwrap_or_default() + delta), true);
    }

    /// Brings the batch up to date with this, and logs what it refuses.
    #[cold]
    fn update(&mut self, camera: Entity, pools: &mut Pools<R>, clock: Clock, aspect: Option<f32>) {
        (self.pending, self.aspect) = (false, aspect);
        pools.release(self.place.take_if(|(old, _)| *old != clock));
        let pool = pools.of(clock);
        let error = self.configure(pool, clock).and(self.jump(pool)).err();
        if let Some(error) = error.filter(|&error| self.error != Some(error)) {
            log::error!("camera {camera}, of the rig `{}`: {error}", R::NAME);
        }
        self.error = error;
    }

    fn configure(&mut self, pool: &mut Pool<R>, clock: Clock) -> Result<(), Error> {
        let (config, finish) = match self.aspect {
            Some(ratio) => {
                let (config, finish) = Aspect::new(ratio, self.fit)?.config(&self.config)?;
                (config, Some(finish))
            }
            None => (self.config.clone(), None),
        };
        match self.place {
            Some((_, id)) => pool.batch.set_config(id, &config)?,
            None => self.place = Some((clock, pool.add(&config)?)),
        }
        (self.finish, self.in_shape) = (finish, None);
        Ok(())
    }

    #[inline(never)]
    fn finished(&mut self, lens: &Lens) -> Lens {
        let finished = self.finish.map_or(*lens, |finish| finish.lens(lens));
        self.in_shape = (finished == *lens).then_some(finished);
        finished
    }

    fn jump(&mut self, pool: &mut Pool<R>) -> Result<(), Error> {
        let (settle, teleport) = (std::mem::take(&mut self.settle), self.teleport.take());
        let Some((_, id)) = self.place else { return Ok(()) };
        if settle {
            pool.batch.settle(id)?;
        }
        teleport.map_or(Ok(()), |delta| pool.batch.teleport(id, delta.to_viewrig()))
    }
}

/// A batch, with an input and the outputs for each slot.
struct Pool<R: Rig> {
    batch: VecBatch<R>,
    inputs: Vec<R::Input<f32>>,
    /// Whether each input is a real one.
    present: Vec<bool>,
    shots: Vec<Shot>,
    statuses: Vec<Status>,
}

impl<R: Rig> Pool<R> {
    fn new() -> Self {
        let batch = VecBatch::with_capacity(0);
        Self { batch, inputs: vec![], present: vec![], shots: vec![], statuses: vec![] }
    }

    fn add(&mut self, config: &R) -> Result<CameraId, Error> {
        self.batch.make_room(1);
        let id = self.batch.add(config)?;
        let slots = self.batch.slots();
        self.inputs.resize(slots, absent());
        self.present.resize(slots, false);
        self.shots.resize(slots, Shot::default());
        self.statuses.resize(slots, Status::OK);
        self.set_input(id, None);
        Ok(id)
    }

    #[inline]
    fn set_input(&mut self, id: CameraId, input: Option<R::Input<f32>>) {
        self.present[id.slot()] = input.is_some();
        self.inputs[id.slot()] = input.unwrap_or_else(absent);
    }
}

/// A rig's pool for each clock.
#[derive(Resource)]
struct Pools<R: Rig + 'static>([Pool<R>; 2]);

impl<R: Rig> Pools<R> {
    #[inline]
    fn of(&mut self, clock: Clock) -> &mut Pool<R> {
        &mut self.0[clock as usize]
    }

    fn release(&mut self, place: Option<(Clock, CameraId)>) {
        if let Some((clock, id)) = place {
            _ = self.of(clock).batch.remove(id);
        }
    }
}

/// Sets a rig up when its first camera appears.
fn enrol<R: Rig + Clone + Send + Sync + 'static>(mut world: DeferredWorld, _: HookContext) {
    world.commands().queue(|world: &mut World| {
        if !world.contains_resource::<Pools<R>>() {
            world.insert_resource(Pools::<R>([Pool::new(), Pool::new()]));
            let mut schedules = world.get_resource_or_init::<Schedules>();
            schedules.add_systems(StepCameras, step::<R>.in_set(Stage::Step));
            #[cfg(feature = "gizmos")]
            crate::gizmos::add_source(world, draw::<R>);
        }
    });
}

fn release<R: Rig + Clone + Send + Sync + 'static>(mut world: DeferredWorld, hook: HookContext) {
    // The component may be put on another entity, and must then join again.
    let place = world.get_mut::<CameraRig<R>>(hook.entity).and_then(|mut rig| {
        rig.pending = true;
        rig.place.take()
    });
    if let Some(mut pools) = world.get_resource_mut::<Pools<R>>() {
        pools.release(place);
    }
}

type Parts<'a, R> = (
    Entity,
    &'a mut CameraRig<R>,
    &'a mut CameraShot,
    Option<&'a Follows>,
    Has<FixedSteps>,
    Has<Camera2d>,
);

fn step<R: Rig + Clone + Send + Sync + 'static>(
    (clock, time): (Res<Clock>, Res<Time>),
    pools: ResMut<Pools<R>>,
    targets: Targets,
    mut cameras: Query<Parts<R>>,
) {
    let (clock, dt, pools) = (*clock, time.delta_secs(), pools.into_inner());
    cameras.iter_mut().for_each(|(camera, mut rig, mut output, follows, is_fixed, is_2d)| {
        if Clock::of(is_fixed) != clock {
            return;
        }
        let rig = rig.bypass_change_detection();
        let has_moved = rig.place.is_some_and(|(old, _)| old != clock);
        if rig.pending || has_moved || rig.aspect != output.aspect {
            rig.update(camera, pools, clock, output.aspect);
        }
        let feed = rig.feed.take();
        let Some((_, id)) = rig.place else { return };
        let was_fed = std::mem::replace(&mut rig.was_fed, feed.is_some());
        let input = match (feed, follows) {
            (None, Some(follows)) => match targets.find(follows, is_2d) {
                Some(subject) => subject.frame(dt).hero_input::<R>(),
                None => {
                    output.log_loss(camera, follows.entity);
                    // With its last input, it comes to rest on where the target was.
                    if !was_fed {
                        return;
                    }
                    None
                }
            },
            _ => feed,
        };
        pools.of(clock).set_input(id, input);
    });

    let Pool { batch, inputs, present, shots, statuses } = pools.of(clock);
    if batch.is_empty() || batch.step(dt, &*inputs, (&mut *shots, &mut *statuses)).is_err() {
        return;
    }
    cameras.iter_mut().for_each(|(camera, mut rig, mut output, _, is_fixed, _)| {
        let place = rig.place.filter(|&(own, _)| own == clock && own == Clock::of(is_fixed));
        let Some(slot) = place.map(|(_, id)| id.slot()) else { return };
        // A paused game stops feeding, which is no fault.
        if dt == 0.0 && !present[slot] {
            return;
        }
        let shot = &shots[slot];
        output.set(camera, shot, if present[slot] { statuses[slot] } else { Status::NO_TARGET });
        if rig.in_shape.as_ref() != Some(&shot.lens) {
            output.shot.lens = rig.bypass_change_detection().finished(&shot.lens);
        }
    });
}

#[cfg(feature = "gizmos")]
fn draw<R: Rig + Clone + Send + Sync + 'static>(
    world: &World,
    camera: Entity,
    sink: &mut dyn viewrig::debug::Sink,
) {
    if let Some((clock, id)) = world.get::<CameraRig<R>>(camera).and_then(|rig| rig.place) {
        let pool = &world.resource::<Pools<R>>().0[clock as usize];
        _ = pool.batch.draw(id, &(), sink);
        pool.statuses[id.slot()].draw(sink);
    }
}
