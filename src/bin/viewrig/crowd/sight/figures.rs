//! The summary's lines on what was seen.

use super::lookout::Sightings;
use crate::crowd::simulation::Frame;
use crate::crowd::summary::percentage;

#[derive(Default)]
pub struct Figures {
    camera_frames: u64,
    pub seen: u64,
    /// The walker frames that no camera, one, and several cover.
    coverage: [u64; 3],
    /// The walker frames that the camera at each place covers.
    covered: Vec<u64>,
}

impl Figures {
    pub fn add_frame(&mut self, frame: &Frame<'_>, sightings: &Sightings) {
        self.camera_frames += frame.cameras.len() as u64;
        self.covered.resize(self.covered.len().max(frame.cameras.len()), 0);
        for (camera, covered) in self.covered[..frame.cameras.len()].iter_mut().enumerate() {
            self.seen += sightings.of(camera).len() as u64;
            *covered +=
                sightings.of(camera).iter().filter(|it| sightings.covers(it)).count() as u64;
        }
        sightings
            .coverage()
            .iter()
            .for_each(|&cameras| self.coverage[cameras.min(2) as usize] += 1);
    }

    /// `names` are those of a scene's cameras, if they are the ones that watch.
    pub fn lines(&self, has_shares: bool, names: &[&str]) -> Vec<String> {
        let mean = |pairs: u64| pairs as f64 / self.camera_frames.max(1) as f64;
        let mut lines = vec![format!("mean seen {:.2}", mean(self.seen))];
        lines.extend(
            has_shares.then(|| format!("mean visible {:.2}", mean(self.covered.iter().sum()))),
        );
        if !names.is_empty() {
            let kinds = ["no camera", "one camera", "several cameras"].map(String::from);
            let cameras = names.iter().map(|name| format!("camera `{name}`")).zip(&self.covered);
            let whole = self.coverage.iter().sum();
            for (what, &part) in kinds.into_iter().zip(&self.coverage).chain(cameras) {
                lines.push(format!("covered by {what} {}", percentage(part, whole)));
            }
        }
        lines
    }
}
