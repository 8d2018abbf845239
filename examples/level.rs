//! A hero walks through a small level, and the director's choices are printed as they change.
//!
//! `cargo run --example level --features std`

use std::error::Error;

use viewrig::blend::Blend;
use viewrig::director::{Animation, Director, Feed, Frame, Settings};
use viewrig::keys::{Clip, Interpolation, Track};
use viewrig::rail::{Curve, Rail, Segment};
use viewrig::rig::{
    Aim, AimEye, Animated, Combat, CombatInput, Distance, Dolly, Drive, Dynamic, DynamicInput,
    Follow,
};
use viewrig::select::{PlayerState, Shape, Weight};
use viewrig::{Vec3, vec3};

const DT: f32 = 1.0 / 60.0;

fn corridor(from: f32, to: f32) -> Shape<'static> {
    Shape::between(vec3(from, -10.0, -5.0), vec3(to, 10.0, 5.0))
}

fn build() -> Result<Director, Box<dyn Error>> {
    let mut director = Director::new();
    let usual = Settings::default().blend_in(Blend::ease(0.75));

    // Two rooms, averaged across the archway between them.
    director.add_camera("hall", &Follow::default(), usual)?;
    director.add_camera("yard", &Aim::default().eye(AimEye::Fixed(vec3(16.0, 5.0, 9.0))), usual)?;
    director.set_zone("hall", corridor(0.0, 10.0), &[("hall", Weight::Alone)])?;
    director.set_zone("yard", corridor(10.0, 20.0), &[("yard", Weight::Alone)])?;
    let across = [("hall", Weight::Along(-Vec3::X)), ("yard", Weight::Along(Vec3::X))];
    director.set_zone("archway", corridor(6.0, 14.0), &across)?;

    // A dynamic camera that draws back as the hero crosses the bridge.
    let line = [vec3(20.0, 5.0, 12.0), vec3(40.0, 5.0, 12.0)];
    let rail = director
        .set_rail("bridge", Rail::bake_into(vec![Segment::default(); 4], &Curve::through(&line)?)?);
    let distances = Track::numbers(Interpolation::Linear, vec![0.0, 1.0], vec![6.0, 14.0])?;
    let distances = director.set_track("distances", distances);
    let bridge: Dynamic = Dynamic::default().dolly(Dolly::Rail(rail));
    let drawing_back = Animation::new(Drive::Rail(rail))
        .bind(distances, |config: &mut Dynamic, metres| config.distance = Distance::Fixed(metres));
    director.add_camera("bridge", &bridge, usual)?;
    director.set_animation("bridge", Some(drawing_back))?;
    director.add_camera(
        "fall",
        &Follow::default().arm(vec3(0.0, 8.0, 2.0)),
        usual.priority(1).when(PlayerState::FALLING),
    )?;
    director.set_zone(
        "bridge",
        corridor(20.0, 40.0),
        &[("bridge", Weight::Alone), ("fall", Weight::Alone)],
    )?;

    // A scripted look at the gate, which is cut to, and a close shot for the fight.
    let sweep =
        Track::points(Interpolation::Linear, vec![0.0, 2.0], vec![14.0, 3.0, 6.0, 18.0, 4.0, 6.0])?;
    let gate = Track::points(Interpolation::Step, vec![0.0], vec![20.0, 3.0, -4.0])?;
    let clip = Clip::default()
        .position(director.set_track("sweep", sweep))
        .aim(director.set_track("gate", gate));
    director.add_camera(
        "gate",
        &Animated::default().clip(clip),
        usual.priority(5).blend_in(Blend::CUT),
    )?;
    director.add_camera("fight", &Combat::default(), usual.priority(2).overlay(true))?;
    Ok(director)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut director = build()?;
    let mut shown = String::new();
    for frame in 0..1200 {
        let hero = vec3(frame as f32 * DT * 2.0, 1.5, 0.0);
        match frame {
            480 => director.start("gate")?,
            530 => director.stop("gate")?,
            720..840 => director.submit("fight", None)?,
            _ => {}
        }
        let state = if (1000..1080).contains(&frame) {
            PlayerState::FALLING
        } else {
            PlayerState::ON_GROUND
        };
        let targets: DynamicInput<7> = DynamicInput::new(vec3(hero.x, 0.0, hero.z));
        let action = CombatInput::rigless(hero, 4.0);
        let feeds = [Feed::all(&targets), Feed::all(&action)];
        let (shot, status) = director.step(&Frame::new(DT, hero).state(state).feeds(&feeds));

        let live: String = director.live().map(|camera| camera.name()).collect();
        if live != shown || frame % 60 == 0 {
            let Vec3 { x, y, z } = shot.pose.position;
            print!("{:5.2} s  eye ({x:5.1}, {y:4.1}, {z:4.1})", frame as f32 * DT);
            director.live().for_each(|camera| print!("  {} {:.2}", camera.name(), camera.weight()));
            println!("  [{status}]{}", if shot.cut { " cut" } else { "" });
            shown = live;
        }
    }
    Ok(())
}
