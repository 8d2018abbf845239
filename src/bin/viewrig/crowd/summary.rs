//! The lines that a run prints.

use viewrig::Shot;
use viewrig::lane::Record as _;
use viewrig::rail::Point;

use super::simulation::CameraFrame;

#[derive(Default)]
pub struct Summary {
    frames: u64,
    camera_frames: u64,
    on_screen: u64,
    hash: u64,
}

impl Summary {
    pub fn add_frame(&mut self, cameras: &[CameraFrame<'_>]) {
        self.frames += 1;
        for camera in cameras {
            self.camera_frames += 1;
            self.on_screen += u64::from(is_on_screen(&camera.shot, camera.hero - camera.origin));
            (camera.shot, camera.status).words(&mut |word: u32| self.mix(word.into()));
            camera.origin.0.into_iter().for_each(|part| self.mix((part + 0.0).to_bits()));
        }
    }

    /// Mixing is invertible, so a change of any one word always changes the hash.
    fn mix(&mut self, word: u64) {
        self.hash = (self.hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub fn camera_frames(&self) -> u64 {
        self.camera_frames
    }

    pub fn report(&self, cameras: usize, has_heroes: bool, extra_lines: &[String]) -> String {
        let mut lines = vec![
            format!("cameras {cameras}"),
            format!("frames {}", self.frames),
            format!("camera frames {}", self.camera_frames),
        ];
        let on_screen = percentage(self.on_screen, self.camera_frames);
        lines.extend(has_heroes.then(|| format!("hero on screen {on_screen}")));
        lines.extend_from_slice(extra_lines);
        lines.push(format!("hash {:016x}", self.hash));
        lines.join("\n")
    }
}

/// Rounded down, so that 100% means all. 0 of 0 is 100%.
pub fn percentage(part: u64, whole: u64) -> String {
    let share = (part * 10_000).checked_div(whole).unwrap_or(10_000);
    format!("{}.{:02}%", share / 100, share % 100)
}

fn cross(Point(a): Point, Point(b): Point) -> Point {
    Point([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
}

/// A vector, turned by the unit quaternion with this X, Y, Z and W.
pub fn rotated([axis @ .., w]: [f64; 4], vector: Point) -> Point {
    // v' = v + 2w (q × v) + q × 2(q × v)
    let twice = cross(Point(axis), vector) * 2.0;
    vector + twice * w + cross(Point(axis), twice)
}

/// Whether `point`, which is relative to the shot's origin, is inside the view frustum.
pub fn is_on_screen(shot: &Shot, point: Point) -> bool {
    let (rotation, lens) = (<[f32; 4]>::from(shot.pose.rotation.inverse()), shot.lens);
    let Point([x, y, z]) = rotated(rotation.map(f64::from), point - shot.pose.position.into());
    let between = |value: f64, low: f32, high: f32| (low.into()..=high.into()).contains(&value);
    between(-z, lens.near, lens.far)
        && between(x / -z, lens.left, lens.right)
        && between(y / -z, lens.bottom, lens.top)
}
