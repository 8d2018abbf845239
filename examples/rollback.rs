//! Rewinds 8 frames on every frame, as a rollback game does when input comes late, and checks
//! that each replay ends with the bits of a batch that never went back.

use std::error::Error;

use viewrig::lane::F32x4;
use viewrig::math::sin_cos;
use viewrig::rig::Follow;
use viewrig::{ArrayBatch, Pose, Vec3, snapshot, vec3};

const PLAYERS: usize = 4;
const DELAY: usize = 8;
const FRAMES: usize = 600;
const DT: f32 = 1.0 / 60.0;

type Cameras = ArrayBatch<Follow, F32x4, 1>;

/// Where the players really are on a frame.
fn players(frame: usize) -> [Vec3; PLAYERS] {
    std::array::from_fn(|player| {
        let (sin, cos) = sin_cos(frame as f32 * DT + player as f32);
        vec3(8.0 * sin, 1.0, 5.0 * cos)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut cameras = Cameras::empty();
    for player in 0..PLAYERS {
        cameras.add(&Follow::default().damping(0.1 + 0.1 * player as f32))?;
    }
    let mut reference = cameras.clone();
    let mut poses = [Pose::IDENTITY; PLAYERS];
    let mut saved = [0; snapshot::size::<Follow>(PLAYERS)];
    cameras.save(&mut saved)?;

    for confirmed in 0..FRAMES {
        // A frame's input has arrived. Go back to before it, and step it as it really was.
        cameras.restore(&saved)?;
        let known = players(confirmed);
        cameras.step(DT, &known, ())?;
        cameras.save(&mut saved)?;

        reference.step(DT, &known, ())?;
        if cameras.state_hash() != reference.state_hash() {
            return Err(format!("out of sync on frame {confirmed}").into());
        }

        // Catch up with the present on a guess: that everyone stands still.
        for _ in 0..DELAY {
            cameras.step(DT, &known, &mut poses)?;
        }
    }

    println!("{FRAMES} frames, each rewound by {DELAY} from a snapshot of {} bytes", saved.len());
    println!("in sync, with state hash {:016x}", reference.state_hash());
    Ok(())
}
