//! Every rig and effect behind one interface: a target goes in, and a shot comes out.

use viewrig::effect::{Bounds, Collision, Effects, Impulse, Shake, Volume};
use viewrig::rig::*;
use viewrig::{Interval, Shot, Sphere, Spheres, Vec3, vec2, vec3};

pub enum Call {
    Step(f32, Vec3),
    Teleport(Vec3),
    ShiftOrigin(Vec3),
}

pub struct Subject {
    pub name: &'static str,
    /// Whether it ends up moving just as a steady target does.
    pub moves_steadily: bool,
    call: Box<dyn FnMut(Call) -> Shot>,
}

impl Subject {
    pub fn new(name: &'static str, call: impl FnMut(Call) -> Shot + 'static) -> Self {
        Self { name, moves_steadily: true, call: Box::new(call) }
    }

    pub fn step(&mut self, dt: f32, target: Vec3) -> Shot {
        (self.call)(Call::Step(dt, target))
    }

    pub fn teleport(&mut self, delta: Vec3) {
        (self.call)(Call::Teleport(delta));
    }

    pub fn shift_origin(&mut self, new_origin: Vec3) {
        (self.call)(Call::ShiftOrigin(new_origin));
    }
}

fn rig<R: Rig + 'static>(config: R, input: fn(Vec3) -> R::Input<f32>) -> Subject {
    let mut camera = Camera::new(&config).unwrap();
    Subject::new(R::NAME, move |call| {
        match call {
            Call::Step(dt, target) => return camera.step(dt, &input(target)).0,
            Call::Teleport(delta) => camera.teleport(delta).unwrap(),
            Call::ShiftOrigin(new_origin) => camera.shift_origin(new_origin).unwrap(),
        }
        camera.shot()
    })
}

/// Effects on a follow camera, with a wall that comes and goes, and a blast on the 85th frame.
fn chain(name: &'static str, mut effects: Effects, hit: fn(u32) -> Option<f32>) -> Subject {
    let (mut camera, mut frame) = (rig(Follow::default(), |target| target), 0);
    Subject::new(name, move |call| {
        match call {
            Call::Step(dt, target) => {
                frame += 1;
                if frame == 85 {
                    effects.add_impulse(&Impulse::default().position(target)).unwrap();
                }
                return effects.step(dt, &camera.step(dt, target), |_| hit(frame)).0;
            }
            Call::Teleport(delta) => {
                camera.teleport(delta);
                effects.teleport(delta).unwrap();
            }
            Call::ShiftOrigin(new_origin) => {
                camera.shift_origin(new_origin);
                effects.shift_origin(new_origin).unwrap();
            }
        }
        effects.shot()
    })
}

pub fn every_rig() -> Vec<Subject> {
    let arm = vec3(0.0, 3.6, 4.8);
    let eye = Eye::Trailing { arm, damping: 0.4 };
    let six = Interval::new(6.0, 6.0);
    let pair = |at: Vec3| Spheres::from([at, at + Vec3::X].map(|at| Sphere::new(at, 0.5)));
    vec![
        rig(Follow::default().arm(arm).look_ahead(0.3), |target| target),
        rig(Aim::default().eye(eye).screen(vec2(0.2, -0.1)).damping(0.2), |target| target),
        rig(Leash::default().start_yaw(-1.5), |target| LeashInput::new(target, 0.0)),
        rig(Fit::<2>::default().distance(six), pair),
        rig(Orbit::default().distance(6.0).recenter(true).recenter_delay(0.5), OrbitInput::new),
        rig(LockOn::default().distance(six).damping(0.2), |hero| {
            LockOnInput::new(hero, hero + vec3(3.0, 0.5, -8.0), 0)
        }),
    ]
}

pub fn every_subject() -> Vec<Subject> {
    // A ceiling that holds the camera down wherever it is warped to.
    let ceiling = Volume::Box { min: vec3(-999.0, -4.0, -999.0), max: vec3(999.0, 2.0, 999.0) };
    let bounds = Effects::new().bounds(&Bounds::default().volume(ceiling).soft_edge(1.0)).unwrap();
    let shake = Shake::default().translation(vec3(0.1, 0.1, 0.1));
    let collision = Collision::default();
    let passing = |frame| (frame < 70).then_some(2.0);
    let unsteady = |subject| Subject { moves_steadily: false, ..subject };

    let mut subjects = every_rig();
    subjects.extend([
        chain("bounds", bounds, passing),
        chain("collision", Effects::new().collision(&collision).unwrap(), passing),
        chain("wall", Effects::new().collision(&collision).unwrap(), |_| Some(2.0)),
        unsteady(chain("shake", Effects::new().shake(&shake).unwrap(), passing)),
        unsteady(chain(
            "all",
            bounds.shake(&shake).unwrap().collision(&collision).unwrap(),
            passing,
        )),
    ]);
    subjects
}
