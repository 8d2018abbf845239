//! Plays a scene, and lists what a player would see go wrong.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::motion::{Finding, oscillations, pops, whips};
use super::{Preview, Problem, Prop, Warning};
use crate::batch::CameraId;
use crate::director::Director;
use crate::math::Vec2;
use crate::scene::script::{Action, Script};
use crate::scene::{Scene, SceneError};
use crate::shot::Shot;
use crate::solve::{Split, split};
use crate::status::Status;
use crate::view::View;

/// Plays a scene's preview, and gives its warnings in order of time.
///
/// Motion is judged after the bounds, and before shake and collision, which are sudden on purpose.
/// Whether the eye is inside scenery is judged after them all. Each player of a split screen is
/// judged apart.
pub fn check(scene: &Scene) -> Result<Vec<Warning>, SceneError> {
    let (mut warnings, Script { players, actors, .. }) = (Vec::new(), &scene.script);
    for (player, actor) in players.iter().filter_map(|&it| Some((it, actors.get(it)?))) {
        for mut warning in check_player(scene, player)? {
            if players.len() > 1 {
                warning.detail = format!("for `{}`, {}", actor.name(), warning.detail);
            }
            warnings.push(warning);
        }
    }
    warnings.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(warnings)
}

/// The warnings of the pane of the actor with this index.
fn check_player(scene: &Scene, player: usize) -> Result<Vec<Warning>, SceneError> {
    let mut preview = Preview::new(scene)?;
    let mut calm = without_own_shake_or_collision(scene)?;
    let (mut shots, mut leads, mut excused) = (Vec::new(), Vec::new(), Vec::new());
    let mut report = Report { rate: scene.script.rate, found: Vec::new(), latest: [None; 7] };
    while let Some(frame) = preview.step() {
        calm.iter_mut().for_each(|calm| _ = calm.step());
        let own = preview.panes().iter().enumerate().find(|(_, pane)| pane.actor == player);
        let Some((place, pane)) = own else {
            shots.push(Shot { cut: true, ..Shot::default() });
            leads.push(None);
            excused.push(true);
            continue;
        };
        let (director, index) = (preview.players.director(place), shots.len());
        let shot =
            calm.as_ref().unwrap_or(&preview).players.director(place).effects().before_shake();
        let screen = preview.players.shared.map(|(_, limits, at)| split(&shot, at, &limits).0);
        let shot = screen.and_then(|screen| screen.shots.get(place).copied()).unwrap_or(shot);
        let status = if preview.panes().len() > 1 { pane.status } else { frame.status };
        let seen = if preview.panes().len() > 1 { pane.shot } else { frame.shot };
        let is_own = |at: Vec2| screen.is_none_or(|it| is_on_side(&it, place, at));
        let lead = director.lead().map(|camera| camera.id());
        if let Some((from, to, fragility)) = director.fragile_blends().next() {
            let degrees = 2.0 * libm::acosf(1.0 - fragility).to_degrees();
            let detail = format!(
                "its yaw is {degrees:.0}° from that of `{from}`; cut, or go by way of another camera"
            );
            report.add(Problem::FragileBlend, (index..index + 1, detail), to);
        }
        let found = [
            (Problem::OffScreen, off_screen(scene, director, (player, frame.time), &shot, is_own)),
            (Problem::Fault, fault(status)),
            (Problem::InsideScenery, inside_scenery(&preview, &seen)),
        ];
        for (problem, detail) in found {
            detail
                .into_iter()
                .for_each(|it| report.add(problem, (index..index + 1, it), name(director, lead)));
        }
        shots.push(Shot { cut: seen.cut, ..shot });
        leads.push(lead);
        excused.push(director.tree().is_blending());
    }
    // A blend takes the time that it was given, and a stick turns as the player asks.
    for event in scene.script.events.iter().filter(|it| matches!(it.action, Action::Stick(_))) {
        let frame = (event.time * report.rate) as usize;
        excused.iter_mut().skip(frame).take(2).for_each(|excused| *excused = true);
    }
    let near = (report.rate / 60.0) as usize + 2;

    let mut start = 0;
    for run in shots.chunk_by(|_, next| !next.cut) {
        let (pops, mut whips) = (pops(run), whips(run, report.rate));
        for (frames, _) in &pops {
            excused.iter_mut().skip(start + frames.start).take(1).for_each(|it| *it = true);
        }
        whips.retain(|(frames, _)| {
            let first = (start + frames.start).saturating_sub(near);
            !excused.iter().take(start + frames.end + 1).skip(first).any(|&excused| excused)
        });
        let swings = oscillations(run, report.rate);
        let all = [(Problem::Pop, pops), (Problem::Whip, whips), (Problem::Oscillation, swings)];
        for (problem, findings) in all {
            for (frames, detail) in findings {
                let frames = start + frames.start..start + frames.end;
                let lead = leads.get(frames.start).copied().flatten();
                report.add(problem, (frames, detail), name(preview.director(), lead));
            }
        }
        start += run.len();
    }
    Ok(report.found.into_iter().map(|(_, warning)| warning).collect())
}

/// A second preview, if cameras have effects of their own. Those come before the blend, so they
/// cannot be taken out of a frame afterward.
fn without_own_shake_or_collision(scene: &Scene) -> Result<Option<Preview<'_>>, SceneError> {
    let mut preview = Preview::new(scene)?;
    let all = preview.director().cameras();
    let own: Vec<_> = all.filter_map(|it| Some((it.id(), *it.effects()?))).collect();
    for &(camera, mut effects) in &own {
        // Removing a stage cannot fail, and each director of a scene gives a camera the same id.
        _ = effects.set_shake(None).and(effects.set_collision(None));
        for (_, director) in &mut preview.players.seats {
            _ = director.set_camera_effects(camera, Some(&effects));
        }
    }
    Ok((!own.is_empty()).then_some(preview))
}

struct Report {
    rate: f32,
    /// Each warning, with the frame after its last.
    found: Vec<(usize, Warning)>,
    /// For each problem, the index of its last warning.
    latest: [Option<usize>; 7],
}

impl Report {
    /// A finding that runs on from the last of its kind lengthens that one.
    fn add(&mut self, problem: Problem, (frames, detail): Finding, camera: &str) {
        let Some(latest) = self.latest.get_mut(problem as usize) else { return };
        let [time, until] = [frames.start, frames.end - 1].map(|frame| frame as f32 / self.rate);
        match latest.and_then(|index| self.found.get_mut(index)) {
            Some((end, warning)) if frames.start <= *end && warning.camera == camera => {
                if frames.end > *end {
                    (*end, warning.until) = (frames.end, until);
                }
            }
            _ => {
                *latest = Some(self.found.len());
                self.found.push((
                    frames.end,
                    Warning { problem, time, until, camera: camera.into(), detail },
                ));
            }
        }
    }
}

fn name(director: &Director, camera: Option<CameraId>) -> &str {
    camera.and_then(|id| director.camera(id).ok()).map_or("", |camera| camera.name())
}

fn fault(status: Status) -> Option<String> {
    let faults = [
        (
            Status::NO_CAMERA,
            "no camera is chosen; give one `start = true`, or put the hero in a zone",
        ),
        (Status::INPUT_REJECTED, "an input, an impulse or an animated value was refused"),
        (Status::TARGETS_FULL, "more than 7 actors are framed along with the hero"),
        (Status::TRACKING_LOST, "the head is where the headset cannot be"),
    ];
    faults.iter().find(|(flag, _)| status.contains(*flag)).map(|(_, detail)| detail.to_string())
}

fn inside_scenery(preview: &Preview<'_>, shot: &Shot) -> Option<String> {
    // An eye that bounds hold on a surface is not in it.
    let holds = |prop: &Prop| prop.solid && prop.distance(shot.pose.position) < -1e-3;
    let (number, prop) = (1..).zip(preview.scenery()).find(|(_, prop)| holds(prop))?;
    Some(match prop.name.as_str() {
        "" => format!("the eye is in piece {number} of `preview.scenery`"),
        name => format!("the eye is in `{name}`"),
    })
}

/// Whether a screen position shows the pane with this index.
fn is_on_side(screen: &Split, pane: usize, at: Vec2) -> bool {
    screen.amount == 0.0 || (screen.side(at) < 0.0) == (pane == 0)
}

fn off_screen(
    scene: &Scene,
    director: &Director,
    (player, time): (usize, f32),
    shot: &Shot,
    is_own: impl Fn(Vec2) -> bool,
) -> Option<String> {
    let shows_hero = |name: &str| scene.camera(name).is_some_and(|it| it.shows_hero);
    let mut seen = director.live().filter(|camera| camera.weight() > 0.0).peekable();
    let hero = scene.script.actors.get(player)?;
    let point = hero.focus(time);
    let is_first_person = (point - shot.pose.position).length() < hero.height() * 0.5;
    if is_first_person || seen.peek().is_none() || !seen.all(|camera| shows_hero(camera.name())) {
        return None;
    }
    let on_screen =
        View::new(shot.pose, shot.lens).ok()?.world_to_screen(point).is_some_and(|at| {
            let within = |value: f32| value.abs() <= 1.0;
            within(at.position.x)
                && within(at.position.y)
                && is_own(at.position)
                && (shot.lens.near..=shot.lens.far).contains(&at.depth)
        });
    (!on_screen).then(|| format!("`{}` is out of view", hero.name()))
}
