//! Finding pops, whips and oscillation in a run of frames with no cut.
//!
//! Everything is measured in screen heights, so that a far or a wide camera may move more.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::lane::Lane;
use crate::math::{Vec3, atan2, vec3};
use crate::shot::Shot;

/// The least pop, in screen heights.
const POP: f32 = 0.02;
/// A pop is this many times the change of speed in the frames beside it.
const CONTRAST: f32 = 4.0;

/// The least whip: a change in the rate of turn within a frame, in screen heights a second. It is
/// a pop's size at 60 Hz.
const WHIP: f32 = POP * 60.0;

/// The least swing of an oscillation, in screen heights.
const SWING: f32 = 0.004;
/// The longest swing, and the width of the average that swings are measured from, in seconds.
const SWING_TIME: f32 = 0.25;
/// The fewest swings in a row. A jump and its landing make up to six.
const SWINGS: usize = 8;

/// A way in which a camera can move.
#[derive(Clone, Copy)]
enum Channel {
    Position,
    Rotation,
    Zoom,
}

const CHANNELS: [Channel; 3] = [Channel::Position, Channel::Rotation, Channel::Zoom];

/// The frames of a finding, and its description.
pub(super) type Finding = (Range<usize>, String);

impl Channel {
    /// From each frame to the next, in metres, radians or the logarithm of the zoom.
    fn steps(self, shots: &[Shot]) -> Vec<Vec3> {
        let step = |(from, to): (&Shot, &Shot)| match self {
            Self::Position => to.pose.position - from.pose.position,
            Self::Rotation => {
                let turn = from.pose.rotation.inverse() * to.pose.rotation;
                let axis = vec3(turn.x, turn.y, turn.z) * 1.0_f32.copysign(turn.w);
                axis.direction_or(Vec3::ZERO) * (2.0 * atan2(axis.length(), turn.w.abs()))
            }
            Self::Zoom => Vec3::X * libm::logf(height(to) / height(from)),
        };
        shots.iter().zip(shots.iter().skip(1)).map(step).collect()
    }

    /// How many of the channel's units fill the screen's height.
    fn screen(self, shot: &Shot) -> f32 {
        let distance = Lane::max((shot.target - shot.pose.position).length(), 2.0);
        match (self, shot.lens.orthographic) {
            (Self::Position, false) => height(shot) * distance,
            (Self::Position, true) | (Self::Rotation, false) => height(shot),
            (Self::Rotation, true) => 1.0,
            // A zoom moves the top edge, which is half a height from the middle.
            (Self::Zoom, _) => 2.0,
        }
    }

    fn amount(self, size: f32) -> String {
        match self {
            Self::Position => format!("moves {size:.2} m"),
            Self::Rotation => format!("turns {:.1}°", size.to_degrees()),
            Self::Zoom => format!("zooms {:.0}%", libm::expm1f(size) * 100.0),
        }
    }
}

fn height(shot: &Shot) -> f32 {
    shot.lens.top - shot.lens.bottom
}

/// Steps that stand out from the median of the five round them.
///
/// A median follows any start, stop or steady change of speed exactly, and leaves out only a burst
/// of a frame or two. The top of a quick, smooth move is told from one by its sloping sides.
pub(super) fn pops(shots: &[Shot]) -> Vec<Finding> {
    let channels = CHANNELS.map(|channel| (channel, channel.steps(shots)));
    let pop = |(index, shot): (usize, &Shot)| {
        let amounts = channels.iter().filter_map(|(channel, steps)| {
            let [a, b, c, here, d, e, f] = around(steps, index)?;
            let middle = |axis: Vec3| median([b, c, here, d, e].map(|step| step.dot(axis)));
            let usual = vec3(middle(Vec3::X), middle(Vec3::Y), middle(Vec3::Z));
            let (excess, sides) = ((here - usual).length(), (a - b).length() + (e - f).length());
            let stands_out = excess > POP * channel.screen(shot) && excess > CONTRAST * sides;
            // A camera that slows for a moment has not jumped.
            (stands_out && here.length() > 0.5 * excess).then(|| channel.amount(excess))
        });
        let amounts = amounts.collect::<Vec<_>>().join(" and ");
        (!amounts.is_empty())
            .then(|| (index + 1..index + 2, format!("it {amounts} at once, with no cut")))
    };
    shots.iter().enumerate().filter_map(pop).collect()
}

/// Frames on which the rate of turn changes at once.
///
/// Above 60 Hz the change is taken over a 60th of a second, and below it the limit grows with the
/// frame, so that a smooth turn is judged alike at any rate.
pub(super) fn whips(shots: &[Shot], rate: f32) -> Vec<Finding> {
    let steps = Channel::Rotation.steps(shots);
    let span = ((rate / 60.0 + 0.5) as usize).max(1);
    let limit = WHIP * span as f32 * 60.0 / rate;
    let whip = |(index, ((before, after), shot)): (usize, ((&Vec3, &Vec3), &Shot))| {
        // A long lens magnifies a turn, but a small one is no whip.
        let screen = Lane::max(Channel::Rotation.screen(shot), 1.0);
        ((*after - *before).length() * rate > limit * screen).then(|| {
            let [from, to] = [before, after].map(|step| (step.length() * rate).to_degrees());
            let frame = index + span + 1;
            (frame..frame + 1, format!("its turn goes from {from:.0}°/s to {to:.0}°/s at once"))
        })
    };
    steps.iter().zip(steps.iter().skip(span)).zip(shots).enumerate().filter_map(whip).collect()
}

/// The seven steps about `index`. Past an end, those of the other side stand in.
fn around(steps: &[Vec3], index: usize) -> Option<[Vec3; 7]> {
    let mut window = [*steps.get(index)?; 7];
    for (place, offset) in window.iter_mut().zip(-3..) {
        let at = |offset: isize| steps.get(index.checked_add_signed(offset)?);
        *place = *at(offset).or(at(-offset))?;
    }
    Some(window)
}

fn median(mut values: [f32; 5]) -> f32 {
    values.sort_unstable_by(f32::total_cmp);
    values[2]
}

/// Runs of quick swings about the camera's own average, on any axis.
pub(super) fn oscillations(shots: &[Shot], rate: f32) -> Vec<Finding> {
    let longest = ((SWING_TIME * rate) as usize).max(2);
    let mut found = Vec::new();
    for channel in CHANNELS {
        let steps = channel.steps(shots);
        for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
            // An `f32` would lose the swings far along a level.
            let mut place = 0.0;
            let places = steps.iter().zip(shots).map(|(step, shot)| {
                place += f64::from(step.dot(axis) / channel.screen(shot));
                place
            });
            let turns = turning_points(&wobble(&places.collect::<Vec<_>>(), longest / 2));
            for run in turns.chunk_by(|a, b| b - a <= longest).filter(|run| run.len() > SWINGS) {
                let (first, last) = (run.first().unwrap_or(&0), run.last().unwrap_or(&0));
                // The swings at the two ends are bent by the start and the stop.
                let [_, second, .., last_but_one, _] = run else { continue };
                let hertz = (run.len() - 3) as f32 * 0.5 * rate / (last_but_one - second) as f32;
                let start = longest / 2 + 1;
                let detail = format!("it swings to and fro {hertz:.1} times a second");
                found.push((first + start..last + start + 1, detail));
            }
        }
    }
    found.sort_by_key(|(frames, _)| frames.start);
    found
}

/// Each value less the average of those within `reach`. The first and last `reach` have none.
fn wobble(values: &[f64], reach: usize) -> Vec<f32> {
    let off_average = |window: &[f64]| {
        let average = window.iter().sum::<f64>() / window.len() as f64;
        window.get(reach).map_or(0.0, |middle| (middle - average) as f32)
    };
    values.windows(2 * reach + 1).map(off_average).collect()
}

/// The indices of the highs and lows that the values come back from by a whole swing. Highs are
/// above the average and lows are under it, so a row of bumps on one side has only one.
fn turning_points(values: &[f32]) -> Vec<usize> {
    let (mut turns, mut extreme) = (Vec::new(), None::<(usize, f32)>);
    for (index, &value) in values.iter().enumerate().filter(|(_, it)| it.abs() > SWING * 0.5) {
        match extreme {
            Some((at, peak)) if (peak > 0.0) != (value > 0.0) => turns.push(at),
            Some((_, peak)) if peak.abs() >= value.abs() => continue,
            _ => {}
        }
        extreme = Some((index, value));
    }
    turns.extend(extreme.map(|(at, _)| at));
    turns
}
