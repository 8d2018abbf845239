//! The solvers, for one camera at a time.

use super::argument::{Destination, In, InOut, Maybe, Out};
use super::array::Items;
use super::declare::{calls, constants, structs};
use super::fault::{ERROR_FULL, Fault, Outcome};
use super::game_axes::Length;
use super::mirror::{Mirror, converted, plain};
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::convert::{Conversion, Spatial};
use crate::interpolate;
use crate::lane::Record;
use crate::math::{Interval, Rect, Vec2, Vec3};
use crate::shot::Shot;
use crate::solve::{self, Convergence, FitLimits, Jump};
use crate::status::Status;
use crate::targets::{Sphere, Spheres};
use crate::view::{Lens, Pose};

constants! { CONSTANTS; MAX_SOLVER_SPHERES = 64 }

structs! {
    STRUCTS;
    RawFitLimits { header: RawHeader, safe_zone: Rect, distance: Interval, zoom: Interval }
    RawConvergence { steps: u32, residual: f32 }
    RawJump { words: [u32; 4] }
}

plain!(RawConvergence);

converted! {
    Jump as RawJump:
        |raw: RawJump| {
            let mut words = raw.words.into_iter();
            Jump::from_words(&mut || words.next().unwrap_or(0))
        },
        |jump: Jump| {
            let mut raw = RawJump { words: [0; Jump::<f32>::WORDS] };
            let mut places = raw.words.iter_mut();
            jump.words(&mut |word| places.next().map_or((), |place| *place = word));
            raw
        };
}

type Flags = Maybe<Out<Status>>;

fn give<T: Mirror>(place: Out<T>, status: Option<Out<Status>>, answer: (T, Status)) {
    place.set(answer.0);
    status.set(answer.1);
}

fn converged(report: Option<Out<RawConvergence>>, answer: (Convergence, Status)) -> (Pose, Status) {
    let (Convergence { pose, steps, residual }, status) = answer;
    report.set(RawConvergence { steps, residual });
    (pose, status)
}

fn group(spheres: &Items<Sphere>) -> Outcome<Spheres<{ MAX_SOLVER_SPHERES as usize }>> {
    let mut group = Spheres::new();
    for sphere in spheres.iter() {
        let full = |_| Fault::Argument(ERROR_FULL, "spheres", "at most VIEWRIG_MAX_SOLVER_SPHERES");
        group.push(sphere?).map_err(full)?;
    }
    Ok(group)
}

headed! {
    RawFitLimits = FIT_LIMITS {
        safe_zone: FitLimits::default().safe_zone,
        distance: FitLimits::default().distance,
        zoom: FitLimits::default().zoom,
    }
}

impl Spatial for RawFitLimits {
    fn convert(&mut self, how: &Conversion) {
        self.distance = Interval::new(how.length(self.distance.min), how.length(self.distance.max));
    }
}

impl Lends for RawFitLimits {
    type View<'a> = FitLimits;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        Ok(FitLimits { safe_zone: self.safe_zone, distance: self.distance, zoom: self.zoom })
    }
}

calls! {
    CALLS;
    fn viewrig_damp[axes](value: InOut<Vec3>, goal: Vec3, time_constant: f32, dt: f32, status: Flags) {
        give(value.1, status, solve::damp(value.0, goal, time_constant, dt));
    }

    fn viewrig_damp_moving[axes](
        value: InOut<Vec3>, previous_goal: Vec3, goal: Vec3, time_constant: f32, dt: f32,
        status: Flags,
    ) {
        give(value.1, status, solve::damp_moving(value.0, previous_goal, goal, time_constant, dt));
    }

    fn viewrig_spring[axes](
        value: InOut<Vec3>, velocity: InOut<Vec3>, previous_goal: Vec3, goal: Vec3,
        time_constant: f32, dt: f32, status: Flags,
    ) {
        let (moved, flags) = solve::spring((value.0, velocity.0), previous_goal, goal, time_constant, dt);
        velocity.1.set(moved.1);
        give(value.1, status, (moved.0, flags));
    }

    fn viewrig_correct_jump(
        jump: InOut<Jump>, climbed: f32, airborne: u32, max_jump: f32, landing_time: f32, dt: f32,
        lift: Out<f32>, status: Flags,
    ) {
        let answer = solve::correct_jump(jump.0, climbed, airborne != 0, max_jump, landing_time, dt);
        lift.set(answer.0.lift());
        give(jump.1, status, answer);
    }

    fn viewrig_look_at[axes](pose: InOut<Pose>, point: Vec3, status: Flags) {
        give(pose.1, status, solve::look_at(pose.0, point));
    }

    fn viewrig_rotate_to[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, screen: Vec2, status: Flags,
    ) {
        give(pose.1, status, solve::rotate_to(pose.0, &lens, point, screen));
    }

    fn viewrig_rotate_into[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, zone: Rect, status: Flags,
    ) {
        give(pose.1, status, solve::rotate_into(pose.0, &lens, point, zone));
    }

    fn viewrig_rotate_newton[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, screen: Vec2, tolerance: f32,
        convergence: Maybe<Out<RawConvergence>>, status: Flags,
    ) {
        let answer = solve::rotate_newton(pose.0, &lens, point, screen, tolerance);
        give(pose.1, status, converged(convergence, answer));
    }

    fn viewrig_rotate_levenberg_marquardt[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, screen: Vec2, tolerance: f32,
        convergence: Maybe<Out<RawConvergence>>, status: Flags,
    ) {
        let answer = solve::rotate_levenberg_marquardt(pose.0, &lens, point, screen, tolerance);
        give(pose.1, status, converged(convergence, answer));
    }

    fn viewrig_translate_to[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, screen: Vec2, depth: Length, status: Flags,
    ) {
        give(pose.1, status, solve::translate_to(pose.0, &lens, point, screen, depth.0));
    }

    fn viewrig_translate_into[axes](
        pose: InOut<Pose>, lens: In<Lens>, point: Vec3, zone: Rect, status: Flags,
    ) {
        give(pose.1, status, solve::translate_into(pose.0, &lens, point, zone));
    }

    fn viewrig_snap_to_pixels[axes](
        pose: InOut<Pose>, pixel_size: Length, remainder: Maybe<Out<Vec2>>, status: Flags,
    ) {
        let ((snapped, left), flags) = solve::snap_to_pixels(pose.0, pixel_size.0);
        remainder.set(left);
        give(pose.1, status, (snapped, flags));
    }

    fn viewrig_leash_position[axes](
        pose: InOut<Pose>, target: Vec3, distance: Length, height: Length, status: Flags,
    ) {
        give(pose.1, status, solve::leash_position(pose.0, target, distance.0, height.0));
    }

    fn viewrig_leash_angle[axes](
        pose: InOut<Pose>, lens: In<Lens>, target: Vec3, screen: Vec2, distance: Length, pitch: f32,
        turn: f32, status: Flags,
    ) {
        let answer = solve::leash_angle(pose.0, &lens, target, screen, distance.0, pitch, turn);
        give(pose.1, status, answer);
    }

    fn viewrig_fit_about[axes](
        pose: In<Pose>, lens: In<Lens>, spheres: Items<Sphere>, limits: Grown<RawFitLimits>,
        pivot: Vec3, shot: Out<Shot>, status: Flags,
    ) {
        give(shot, status, solve::fit_about(pose, &lens, &group(&spheres)?, &limits, pivot));
    }

    fn viewrig_fit_closest[axes](
        pose: In<Pose>, lens: In<Lens>, spheres: Items<Sphere>, limits: Grown<RawFitLimits>,
        shot: Out<Shot>, status: Flags,
    ) {
        give(shot, status, solve::fit_closest(pose, &lens, &group(&spheres)?, &limits));
    }

    fn viewrig_fit_zoom[axes](
        pose: In<Pose>, lens: In<Lens>, spheres: Items<Sphere>, limits: Grown<RawFitLimits>,
        shot: Out<Shot>, status: Flags,
    ) {
        give(shot, status, solve::fit_zoom(pose, &lens, &group(&spheres)?, &limits));
    }

    fn viewrig_shot_between[axes](previous: In<Shot>, current: In<Shot>, fraction: f32, shot: Out<Shot>) {
        shot.set(interpolate::between(&previous, &current, fraction));
    }
}
