//! Each camera as a pinhole, in the conventions of OpenCV and of COLMAP.
//!
//! Both take a world point into a camera's space by `R·point + t`, with +X right, +Y down and +Z
//! ahead. The centre of the first pixel is (0, 0) in OpenCV, and (0.5, 0.5) in COLMAP.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use viewrig::rail::Point;

use super::image;
use crate::crowd::simulation::{CameraFrame, Frame};
use crate::crowd::summary::rotated;
use crate::output::{Destinations, Output};

const FAILED: &str = "cannot write the files of --calibration";

#[derive(Clone, Copy, PartialEq)]
struct Intrinsics {
    size: [f64; 2],
    focal: [f64; 2],
    /// From the picture's top left corner.
    center: [f64; 2],
}

#[derive(Clone, Copy, PartialEq)]
struct Pinhole {
    intrinsics: Intrinsics,
    /// X, Y, Z and W, which is not negative.
    rotation: [f64; 4],
    translation: Point,
}

impl Pinhole {
    fn of(camera: &CameraFrame<'_>, image_height: u32) -> Self {
        let lens = camera.shot.lens;
        let size = image::size(&lens, image_height);
        let [left, right, bottom, top] =
            [lens.left, lens.right, lens.bottom, lens.top].map(f64::from);
        let focal = [size[0] / (right - left), size[1] / (top - bottom)];
        let intrinsics = Intrinsics { size, focal, center: [-left * focal[0], top * focal[1]] };

        // The inverse of our rotation, and then half a turn about X.
        let [x, y, z, w] = <[f32; 4]>::from(camera.shot.pose.rotation).map(f64::from);
        let length = (x * x + y * y + z * z + w * w).sqrt().copysign(x);
        let rotation = [w, z, -y, x].map(|part| part / length + 0.0);
        Self {
            intrinsics,
            rotation,
            translation: Point::default() - rotated(rotation, camera.eye()),
        }
    }

    /// The rotation's axis times its angle.
    fn rodrigues(&self) -> Point {
        let [axis @ .., w] = self.rotation;
        let sine = Point(axis).length();
        Point(axis) * (2.0 * libm::atan2(sine, w) / sine.max(f64::MIN_POSITIVE))
    }
}

/// A matrix as OpenCV's `FileStorage` writes it.
fn matrix(rows: usize, data: &[f64]) -> Value {
    json!({ "type_id": "opencv-matrix", "rows": rows, "cols": data.len() / rows, "dt": "d", "data": data })
}

pub struct Calibration {
    image_height: u32,
    opencv: BufWriter<Output>,
    cameras: BufWriter<Output>,
    images: BufWriter<Output>,
    /// What was last written of each camera, with COLMAP's id of its intrinsics.
    last: Vec<Option<(Pinhole, u64)>>,
    camera_count: u64,
    image_count: u64,
}

impl Calibration {
    pub fn new(
        folder: &Path,
        names: &[&str],
        image_height: u32,
        destinations: &mut Destinations,
    ) -> Result<Self> {
        names.iter().try_for_each(|name| image::check_name(name))?;
        let mut start = |folder: &Path, name: &str, text: &str| -> Result<_> {
            let mut file = BufWriter::new(destinations.create_in(folder, name)?);
            file.write_all(text.as_bytes()).and_then(|()| file.flush()).context(FAILED)?;
            Ok(file)
        };
        let colmap = folder.join("colmap");
        start(&colmap, "points3D.txt", "# The model has no points.\n")?;
        Ok(Self {
            image_height,
            opencv: start(folder, "opencv.json", "{\"cameras\": [")?,
            cameras: start(&colmap, "cameras.txt", "# CAMERA_ID MODEL WIDTH HEIGHT fx fy cx cy\n")?,
            images: start(
                &colmap,
                "images.txt",
                "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME\n",
            )?,
            last: vec![None; names.len()],
            camera_count: 0,
            image_count: 0,
        })
    }

    /// Writes each camera that is not as it was.
    pub fn add_frame(&mut self, frame: &Frame<'_>) -> Result<()> {
        for (place, camera) in frame.cameras.iter().enumerate() {
            let name = camera.id;
            ensure!(
                !camera.shot.lens.orthographic,
                "the camera `{name}` is orthographic, so it has no calibration"
            );
            let pinhole = Pinhole::of(camera, self.image_height);
            if self.last[place].is_none_or(|(last, _)| last != pinhole) {
                self.add(place, name, frame.number + 1, pinhole).context(FAILED)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        writeln!(self.opencv, "\n]}}").context(FAILED)?;
        [self.opencv, self.cameras, self.images]
            .iter_mut()
            .try_for_each(Write::flush)
            .context(FAILED)
    }

    fn add(&mut self, place: usize, name: &str, frame: u64, pinhole: Pinhole) -> Result<()> {
        let Intrinsics { size: [width, height], focal: [fx, fy], center: [cx, cy] } =
            pinhole.intrinsics;
        let entry = json!({
            "name": name,
            "frame": frame,
            "image_width": width as u32,
            "image_height": height as u32,
            "camera_matrix": matrix(3, &[fx, 0.0, cx - 0.5, 0.0, fy, cy - 0.5, 0.0, 0.0, 1.0]),
            "distortion_coefficients": matrix(5, &[0.0; 5]),
            "rvec": matrix(3, &pinhole.rodrigues().0),
            "tvec": matrix(3, &pinhole.translation.0),
        });
        write!(self.opencv, "{}\n{entry}", if self.image_count > 0 { "," } else { "" })?;

        let camera = match self.last[place] {
            Some((last, camera)) if last.intrinsics == pinhole.intrinsics => camera,
            _ => {
                self.camera_count += 1;
                writeln!(
                    self.cameras,
                    "{} PINHOLE {width} {height} {fx} {fy} {cx} {cy}",
                    self.camera_count
                )?;
                self.camera_count
            }
        };
        (self.last[place], self.image_count) = (Some((pinhole, camera)), self.image_count + 1);
        let (image, [qx, qy, qz, qw], Point([x, y, z])) =
            (self.image_count, pinhole.rotation, pinhole.translation);
        let file = format!("{name}/{}/{frame:06}{}", image::FOLDER, image::ENDING);
        // The second line is for the image's points, of which there are none.
        Ok(writeln!(self.images, "{image} {qw} {qx} {qy} {qz} {x} {y} {z} {camera} {file}\n")?)
    }
}
