//! The part of the game: it runs the events, and feeds every rig from the actors.

use crate::director::{Director, Feed, Frame};
use crate::effect::Sweep;
use crate::math::{Vec2, Vec3};
use crate::rig::{
    ChaseInput, CombatInput, ComposerInput, DynamicInput, LeashInput, LockOnInput, OrbitInput,
};
use crate::scene::Scene;
use crate::scene::script::{Action, Actor, Event};
use crate::select::PlayerState;
use crate::shot::Shot;
use crate::status::Status;
use crate::targets::{Sphere, Spheres};
use crate::view::Pose;

/// How fast a full stick turns or tilts a leash camera, in radians a second.
const LEASH_TURN: f32 = 2.0;
/// How fast it pans a composer, in screen units a second.
const PAN_SPEED: f32 = 2.0;
/// A composer zooms by this share for each metre that an orbit camera would.
const ZOOM_SHARE: f32 = 0.1;

#[derive(Debug)]
pub(super) struct Game<'a> {
    scene: &'a Scene,
    /// The actor that this game's director follows, and any other who shares its camera.
    pub hero: usize,
    pub mate: Option<usize>,
    waiting: &'a [Event],
    /// The time of the last frame.
    before: f32,
    state: PlayerState,
    enemy: usize,
    stick: Vec2,
    zoom: f32,
    look_back: bool,
    external: Shot,
    /// The last combat action, whose clock runs on while its camera blends out.
    combat: Option<&'a Event>,
}

impl<'a> Game<'a> {
    pub fn new(scene: &'a Scene, hero: usize) -> Self {
        Self {
            scene,
            hero,
            mate: None,
            waiting: &scene.script.events,
            before: 0.0,
            state: PlayerState::NONE,
            enemy: (1..).find(|actor| !scene.script.players.contains(actor)).unwrap_or(1),
            stick: Vec2::ZERO,
            zoom: 0.0,
            look_back: false,
            external: Shot::default(),
            combat: None,
        }
    }

    pub fn step(
        &mut self,
        time: f32,
        dt: f32,
        director: &mut Director,
        cast: impl FnMut(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        let actors = &self.scene.script.actors;
        let Some(hero) = actors.get(self.hero) else { return (director.shot(), Status::NO_TARGET) };
        // A camera that two share takes their midpoint for its hero.
        let mate = self.mate.and_then(|mate| actors.get(mate));
        let shared =
            |of: &dyn Fn(&Actor) -> Vec3| mate.map_or(of(hero), |it| of(hero).lerp(of(it), 0.5));
        let (feet, focus) = (shared(&|it| it.feet(time)), shared(&|it| it.focus(time)));
        let (rotation, velocity) = (hero.pose(time).rotation, hero.velocity(time));
        let mut status = Status::OK;
        let mut note = |done: bool| status |= Status::when(!done, Status::INPUT_REJECTED);
        let before = core::mem::replace(&mut self.before, time);
        if hero.warped(before, time) || mate.is_some_and(|mate| mate.warped(before, time)) {
            let delta = feet - shared(&|it| it.feet(before));
            note(director.teleport(delta).is_ok());
        }
        self.external.cut = false;
        while let [event, rest @ ..] = self.waiting
            && event.time <= time
        {
            self.waiting = rest;
            note(self.run(event, director));
        }

        let mut dynamic = DynamicInput::<7>::new(feet).airborne(hero.rising(time).is_some());
        dynamic.platform = hero.platform(time);
        let mut group = Spheres::<8>::new();
        let body = Sphere::new(shared(&|it| it.sphere(time).center), hero.sphere(time).radius);
        let mut all_fit = group.push(body).is_ok();
        // A player with a view of their own is not framed in another's.
        let is_framed = |id: &usize| {
            !self.scene.script.players.contains(id)
                || self.mate.is_some_and(|it| [it, self.hero].contains(id))
        };
        let others = actors.iter().enumerate().filter(|(id, _)| is_framed(id));
        for (id, actor) in others {
            let Some(creature) = actor.creature(id, time) else { continue };
            all_fit &= actor.slack(creature.id).is_none_or(|it| dynamic.slacks.push(it).is_ok());
            all_fit &=
                dynamic.creatures.push(creature).is_ok() & group.push(creature.sphere).is_ok();
        }
        let enemy = actors.get(self.enemy).unwrap_or(hero).focus(time);
        let lock_on = LockOnInput::new(focus, enemy, self.enemy as u32);
        let leash = LeashInput::new(focus, -self.stick.x * LEASH_TURN * dt);
        let leash = leash.tilt(self.stick.y * LEASH_TURN * dt);
        let orbit = OrbitInput::new(feet).stick(self.stick).zoom(self.zoom * dt);
        let (orbit, chase) = (
            orbit.facing(rotation.forward()),
            ChaseInput::new(Pose::new(feet, rotation)).velocity(velocity).look_back(true),
        );
        let composer =
            ComposerInput::new(focus).facing(rotation.forward()).airborne(dynamic.airborne);
        let composer =
            composer.pan(self.stick * (PAN_SPEED * dt)).zoom(self.zoom * ZOOM_SHARE * dt);
        let combat = self.combat_input(hero, time, director);
        // As in a game, a rig is fed only what the frame does not tell it.
        let is_steered = self.stick != Vec2::ZERO || self.zoom != 0.0;
        let offers = [
            (!dynamic.creatures.is_empty() || dynamic.platform != Pose::IDENTITY)
                .then(|| Feed::all(&dynamic)),
            is_steered.then(|| Feed::all(&leash)),
            is_steered.then(|| Feed::all(&orbit)),
            is_steered.then(|| Feed::all(&composer)),
            self.look_back.then(|| Feed::all(&chase)),
            Some(Feed::partner(&enemy)),
        ];
        let always =
            [Feed::all(&group), Feed::all(&lock_on), Feed::all(&combat), Feed::all(&self.external)];
        let feeds: heapless::Vec<_, 12> = offers.into_iter().flatten().chain(always).collect();
        let state = self.state | self.footing(hero.rising(time));
        let frame = Frame::new(dt, focus).feet(feet).airborne(dynamic.airborne).state(state);
        let frame = Frame { reference: hero.reference(time), velocity, ..frame.rotation(rotation) };
        let (shot, flags) = director.step_swept(&frame.feeds(&feeds), cast);
        (shot, status | flags | Status::when(!all_fit, Status::TARGETS_FULL))
    }

    /// Says whether the event was taken.
    fn run(&mut self, event: &'a Event, director: &mut Director) -> bool {
        match &event.action {
            Action::Stop(names) => return names.iter().all(|name| director.stop(name).is_ok()),
            Action::Start(names) => return names.iter().all(|name| director.start(name).is_ok()),
            Action::Restart(names) => {
                return names.iter().all(|name| director.restart(name).is_ok());
            }
            Action::Impulse(impulse) => return director.add_or_replace_impulse(impulse).is_ok(),
            Action::State(state) => self.state = *state,
            Action::LockOn(enemy) => self.enemy = *enemy,
            Action::Stick(stick) => self.stick = *stick,
            Action::Zoom(zoom) => self.zoom = *zoom,
            Action::LookBack(look_back) => self.look_back = *look_back,
            Action::Combat { .. } => self.combat = Some(event),
            Action::External(pose) => {
                self.external = Shot {
                    pose: *pose,
                    target: *pose * (Vec3::Z * -5.0),
                    cut: true,
                    ..self.external
                };
            }
            Action::Settle => director.settle(),
        }
        true
    }

    /// Also submits the action's camera while the action lasts.
    fn combat_input(&self, hero: &Actor, time: f32, director: &mut Director) -> CombatInput {
        let Some(Event {
            time: start,
            action: Action::Combat { camera, duration, actor, yaw, width },
        }) = self.combat
        else {
            return CombatInput::rigless(hero.focus(time), 6.0);
        };
        if time < start + duration {
            // The name was checked when the scene was read.
            let _ = director.submit(camera, None);
        }
        let actor = self.scene.script.actors.get(*actor).unwrap_or(hero);
        let config =
            director.camera(camera).ok().and_then(|view| view.config::<crate::rig::Combat>());
        if config.is_some_and(|config| config.angles == [None; 4]) {
            return CombatInput::rigless(actor.focus(time), *width);
        }
        CombatInput::new(actor.synch(*yaw, time), time - start)
    }

    /// The flag that the hero's path sets by itself, if the scene has one of that name.
    fn footing(&self, rising: Option<bool>) -> PlayerState {
        let name = rising.map_or("on_ground", |rising| if rising { "jumping" } else { "falling" });
        self.scene.state(name).unwrap_or_default()
    }
}
