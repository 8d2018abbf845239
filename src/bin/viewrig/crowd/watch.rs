//! The frame loop for a scene's cameras, which watch the crowd together.

use std::time::{Duration, Instant};

use anyhow::Result;
use viewrig::rail::Point;
use viewrig::scene::Scene;
use viewrig::scene::preview::Preview;

use super::simulation::{CameraFrame, Frame, Observer, WalkerFrame};
use super::timeline::{Cursor, HERO_OFFSET, Timeline};

/// Plays each named scene from the crowd's first frame to its last, and gives the time that took.
pub fn watch(
    timeline: &Timeline<'_>,
    scenes: &[(String, Scene)],
    observe: &mut Observer<'_>,
) -> Result<Duration> {
    let previews = scenes.iter().map(|(_, scene)| Preview::new(scene));
    let mut previews = previews.collect::<Result<Vec<_>, _>>()?;
    let (mut waiting, mut present) = (timeline.lifetimes().iter().peekable(), Vec::new());
    let (mut cameras, mut walkers, mut stepping) = (Vec::new(), Vec::new(), Duration::ZERO);
    for frame in 0..timeline.frames() {
        let time = timeline.time(frame);
        while let Some(lifetime) = waiting.next_if(|lifetime| lifetime.first_frame == frame) {
            present.push((lifetime, Cursor::new(lifetime.track, time)));
        }
        present.retain(|(lifetime, _)| lifetime.last_frame >= frame);
        walkers.clear();
        for (lifetime, cursor) in &mut present {
            cursor.advance(time);
            walkers.push(WalkerFrame { id: &lifetime.track.id, feet: cursor.feet() });
        }

        let started = Instant::now();
        cameras.clear();
        for ((id, _), preview) in scenes.iter().zip(&mut previews) {
            cameras.extend(preview.step().map(|played| {
                let feet = preview.actors().first().map(|hero| hero.feet(played.time));
                let hero = Point::from(feet.unwrap_or_default()) + HERO_OFFSET;
                CameraFrame {
                    id,
                    hero,
                    origin: Point::default(),
                    shot: played.shot,
                    status: played.status,
                }
            }));
        }
        stepping += started.elapsed();
        observe(&Frame { number: frame, time, cameras: &cameras, walkers: &walkers })?;
    }
    Ok(stepping)
}
