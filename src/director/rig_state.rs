//! A rig's part of a director's snapshot. One that rides has its riding name, and ends with its ride.
//! One that corrects jumps starts with a tag and what it knows of them.

use super::jumps::Jumps;
use super::runner::Runner;
use crate::blend::WordSink;
use crate::lane::Record;
use crate::rig::driver::Cameras;
use crate::rig::{Ride, Rig};
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::{Reader, tag};
use crate::snapshot::layout::Layout;

const JUMPS: u32 = tag("jumps");

pub(super) trait RigState {
    /// The words that a ride and jump correction would add to what is written now.
    fn spare_words(&self) -> usize;
    fn write(&self, sink: WordSink<'_>);
    fn read(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError>;
}

impl<R: Rig + Clone + Send + 'static> RigState for Runner<R> {
    fn spare_words(&self) -> usize {
        let may_ride = R::RIDING_NAME.is_some() && self.ride.is_none();
        usize::from(may_ride) * Ride::<f32>::WORDS
            + usize::from(self.jumps.is_none()) * (1 + Jumps::<f32>::WORDS)
    }

    fn write(&self, mut sink: WordSink<'_>) {
        let Cameras { phase, mut state, .. } = self.camera.inner;
        R::toggle_indices(&self.unanimated(), &mut state);
        self.jumps.iter().for_each(|&jumps| (JUMPS, jumps).words(&mut sink));
        let name = self.ride.and(R::RIDING_NAME).unwrap_or(R::NAME);
        ([tag(name), Layout::word::<R>(), phase], state).words(&mut sink);
        self.ride.iter().for_each(|ride| ride.words(&mut sink));
    }

    fn read(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        let jumps = reader.skip(JUMPS).then(|| reader.record()).transpose()?;
        let name = reader.word()?;
        let rides = R::RIDING_NAME.map(tag) == Some(name);
        if !rides && name != tag(R::NAME) {
            return Err(SnapshotError::Mismatch);
        }
        let layout = Layout::from_word::<R>(reader.word()?)?;
        let mut saved = reader.live_camera::<R>(layout)?;
        if reader.version > 1 {
            R::toggle_indices(&self.unanimated(), &mut saved.1);
        }
        let ride = rides.then(|| reader.record()).transpose()?;
        if apply {
            (self.ride, self.jumps) = (ride, jumps);
            (self.camera.inner.phase, self.camera.inner.state) = saved;
        }
        Ok(())
    }
}
