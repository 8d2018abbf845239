//! The scenes of pure functions. One more takes a line in [`each_scene`].

use super::Visit;
use super::rng::FuzzRng;
use crate::checksum::Checksum;
use crate::lane::{Lane, Record};
use crate::math::{self, Quat, Rect, Vec2, Vec3};
use crate::shot::{Crossfade, Shot};
use crate::solve::{self, FitLimits, Jump, SplitLimits};
use crate::status::Status;
use crate::targets::Spheres;
use crate::view::{Lens, Pose};

/// A multiple of every width.
const CASES: usize = 256;

/// Lists scenes as `"name": function that makes arguments => |arguments| call`.
macro_rules! scenes {
    ($visit:ident, $($name:literal: $make:expr => $call:expr;)+) => {
        $($visit($name, |rng| cases::<L, _, _>(rng, $make, $call));)+
    };
}

type Framed<L> = (Pose<L>, Lens<L>, Vec3<L>, Vec2<L>, L);
type Sprung<L> = (([Vec3<L>; 3], L, L), Vec3<L>);
type Jumped<L> = ([(L, <L as Lane>::Mask); 6], L, L, L);
type Zoned<L> = (Pose<L>, Lens<L>, Vec3<L>, Rect<L>);
type Paired<L> = (Shot<L>, [Vec3<L>; 2], SplitLimits<L>);
type Grouped<L> = (Pose<L>, Lens<L>, Spheres<4, L>, FitLimits<L>, Vec3<L>);

pub(super) fn each_scene<L: Lane>(visit: Visit<'_>) {
    scenes! { visit,
        "math": numbers => |[a, b, c]: [L; 3]| {
            let rotation = Quat::from_yaw_pitch_roll(a, b, c);
            (math::sin_cos(a), math::atan2(b, c), math::exp(-c.abs()), rotation.flush())
        };
        "damp": damped => |([value, from, to], time, dt): ([Vec3<L>; 3], L, L)| {
            (solve::damp(value, to, time, dt), solve::damp_moving(value, from, to, time, dt))
        };
        "spring": sprung => |(([value, from, to], time, dt), velocity): Sprung<L>| {
            solve::spring((value, velocity), from, to, time, dt)
        };
        "translate_to": framed => |(pose, lens, point, screen, depth): Framed<L>| {
            solve::translate_to(pose, &lens, point, screen, depth)
        };
        "translate_into": zoned => |(pose, lens, point, zone): Zoned<L>| {
            solve::translate_into(pose, &lens, point, zone)
        };
        "snap_to_pixels": framed => |(pose, .., size): Framed<L>| {
            solve::snap_to_pixels(pose, size.flush() * 0.01)
        };
        "look_at": framed => |(pose, _, point, ..): Framed<L>| solve::look_at(pose, point);
        "rotate_to": framed => |(pose, lens, point, screen, _): Framed<L>| {
            solve::rotate_to(pose, &lens, point, screen)
        };
        "rotate_into": zoned => |(pose, lens, point, zone): Zoned<L>| {
            solve::rotate_into(pose, &lens, point, zone)
        };
        "rotate_newton": framed => |(pose, lens, point, screen, slack): Framed<L>| {
            solve::rotate_newton(pose, &lens, point, screen, slack.flush() * 1e-5)
        };
        "rotate_levenberg_marquardt": framed => |(pose, lens, point, screen, slack): Framed<L>| {
            solve::rotate_levenberg_marquardt(pose, &lens, point, screen, slack.flush() * 1e-5)
        };
        "leash_position": framed => |(pose, _, point, spot, distance): Framed<L>| {
            solve::leash_position(pose, point, distance, spot.y)
        };
        "leash_angle": leashed => |(framed, pitch, turn): (Framed<L>, L, L)| {
            let (pose, lens, point, screen, distance) = framed;
            solve::leash_angle(pose, &lens, point, screen, distance, pitch, turn)
        };
        "fit_about": grouped => |(pose, lens, spheres, limits, pivot): Grouped<L>| {
            solve::fit_about(pose, &lens, &spheres, &limits, pivot)
        };
        "fit_closest": grouped => |(pose, lens, spheres, limits, _): Grouped<L>| {
            solve::fit_closest(pose, &lens, &spheres, &limits)
        };
        "fit_zoom": grouped => |(pose, lens, spheres, limits, _): Grouped<L>| {
            solve::fit_zoom(pose, &lens, &spheres, &limits)
        };
        "split": paired => |(shared, players, limits): Paired<L>| {
            solve::split(&shared, players, &limits)
        };
        "crossfade": blended => |(from, to, weight): (Shot<L>, Shot<L>, L)| {
            Crossfade::default().blend(&from, &to, weight)
        };
        "correct_jump": jumped => |(frames, most, time, dt): Jumped<L>| {
            let mut answer = (Jump::default(), Status::OK);
            for (climbed, airborne) in frames {
                answer = solve::correct_jump(answer.0, climbed, airborne, most, time, dt);
            }
            (answer, answer.0.lift())
        };
    }
}

/// Hashes the answers in the order of the cases, which is the same at every width.
fn cases<L: Lane, A: Record<L>, T: Record<L>>(
    rng: &mut FuzzRng<'_>,
    make: fn(&mut FuzzRng<'_>) -> A::Single,
    call: fn(A) -> T,
) -> u64 {
    let (mut hash, mut arguments) = (Checksum::NEW, A::ZEROED);
    for _ in 0..CASES / L::WIDTH {
        (0..L::WIDTH).for_each(|lane| arguments.set_lane(lane, make(rng)));
        let answer = call(arguments);
        (0..L::WIDTH).for_each(|lane| answer.words(&mut |word| hash.add(word.lane(lane))));
    }
    hash.0
}

#[inline]
fn numbers(rng: &mut FuzzRng<'_>) -> [f32; 3] {
    [rng.angle(), rng.angle(), rng.angle() * 30.0].map(Lane::flush)
}

#[inline]
fn damped(rng: &mut FuzzRng<'_>) -> ([Vec3; 3], f32, f32) {
    let value = rng.place();
    let arguments =
        ([value, value + rng.offset(2.0), value + rng.offset(2.0)], rng.time(), rng.dt());
    rng.corrupted(arguments, 8)
}

#[inline]
fn sprung(rng: &mut FuzzRng<'_>) -> Sprung<f32> {
    (damped(rng), rng.offset(10.0))
}

#[inline]
fn framed(rng: &mut FuzzRng<'_>) -> Framed<f32> {
    let pose = rng.pose();
    let arguments =
        (pose, rng.lens(), pose.position + rng.offset(20.0), rng.screen(), rng.length(20.0));
    rng.corrupted(arguments, 8)
}

#[inline]
fn zoned(rng: &mut FuzzRng<'_>) -> Zoned<f32> {
    let (pose, lens, point, ..) = framed(rng);
    (pose, lens, point, rng.zone())
}

#[inline]
fn leashed(rng: &mut FuzzRng<'_>) -> (Framed<f32>, f32, f32) {
    (framed(rng), rng.pitch(), rng.angle())
}

#[inline]
fn grouped(rng: &mut FuzzRng<'_>) -> Grouped<f32> {
    let (pose, lens, point, ..) = framed(rng);
    let zoom = rng.zooms();
    let limits = FitLimits::default().safe_zone(rng.zone()).distance(rng.lengths(60.0)).zoom(zoom);
    let center = pose.position + rng.offset(20.0);
    let arguments = (pose, lens, rng.spheres(center), limits, point);
    rng.corrupted(arguments, 8)
}

#[inline]
fn paired(rng: &mut FuzzRng<'_>) -> Paired<f32> {
    let (middle, half) = (rng.place(), rng.offset(4.0));
    let reach = math::vec2(rng.between(0.01, 1.0), rng.between(0.01, 1.0));
    let limits = SplitLimits::default().reach(reach).ease(rng.between(0.0, 1.0));
    let arguments = (rng.shot(middle), [middle - half, middle + half], limits);
    rng.corrupted(arguments, 8)
}

#[inline]
fn blended(rng: &mut FuzzRng<'_>) -> (Shot, Shot, f32) {
    let (target, apart) = (rng.place(), rng.offset(5.0));
    let arguments = (rng.shot(target), rng.shot(target + apart), rng.between(0.0, 1.0));
    rng.corrupted(arguments, 8)
}

#[inline]
fn jumped(rng: &mut FuzzRng<'_>) -> Jumped<f32> {
    let frames = [(); 6].map(|()| (rng.offset(1.0).y, rng.flip()));
    let arguments = (frames, rng.length(3.0), rng.time(), rng.dt());
    rng.corrupted(arguments, 8)
}
