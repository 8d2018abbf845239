//! A VR frame loop on the real `openxr-sys` types. [`poll_event`] and [`locate_views`] stand in for
//! the runtime, so it runs without a headset.
//!
//! `cargo run --example openxr --features std`

use std::error::Error;

use openxr_sys as xr;
use viewrig::view::{Api, ClipSpace, Depth, View};
use viewrig::vr::{Display, Eye, HeadMotion, Leveling, MultiView, Player, Tracking};
use viewrig::{Camera, Pose, Quat, Vec3, rig::Follow, vec3};

/// The game's own settings, which the library only shares out.
struct Post {
    exposure: f32,
}

/// The space that the game locates its views in.
const SPACE: xr::ReferenceSpaceType = xr::ReferenceSpaceType::LOCAL_FLOOR;

/// With [`eye`], all the glue that OpenXR needs: no value is converted or reordered.
fn pose(xr::Posef { orientation: q, position: p }: xr::Posef) -> Pose {
    ([p.x, p.y, p.z], [q.x, q.y, q.z, q.w]).into()
}

fn eye(view: &xr::View) -> Eye {
    let (xr::Posef { orientation: q, position: p }, fov) = (view.pose, view.fov);
    Eye::from_openxr(
        [q.x, q.y, q.z, q.w],
        [p.x, p.y, p.z],
        [fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down],
    )
}

/// The simulated player stands 1 m aside and turned left, and recentres there from the system's menu.
fn standing() -> Pose {
    Pose::new(vec3(1.0, 0.0, 0.0), Quat::from_axis_angle(Vec3::Y, 0.5))
}

/// That takes effect between frames 4 and 5.
const RECENTRED: i64 = FRAME * 9 / 2;
/// In nanoseconds.
const FRAME: i64 = 11_111_111;

fn posef(Pose { position: Vec3 { x, y, z }, rotation: q }: Pose) -> xr::Posef {
    xr::Posef {
        orientation: xr::Quaternionf { x: q.x, y: q.y, z: q.z, w: q.w },
        position: xr::Vector3f { x, y, z },
    }
}

/// What `xrPollEvent` gives. A change is announced ahead, for the frames that are in flight.
fn poll_event(frame: u8) -> Option<xr::EventDataReferenceSpaceChangePending> {
    (frame == 3).then(|| xr::EventDataReferenceSpaceChangePending {
        ty: xr::EventDataReferenceSpaceChangePending::TYPE,
        next: std::ptr::null(),
        session: xr::Session::default(),
        reference_space_type: SPACE,
        change_time: xr::Time::from_nanos(RECENTRED),
        pose_valid: xr::TRUE,
        pose_in_previous_space: posef(standing()),
    })
}

/// What `xrLocateViews` gives for a Quest 3 that turns left. It loses its position on frame 2, and
/// all tracking on frame 3.
fn locate_views(time: xr::Time) -> (xr::ViewStateFlags, [xr::View; 2]) {
    let frame = time.as_nanos() / FRAME;
    let place = if time.as_nanos() < RECENTRED { standing() } else { Pose::IDENTITY };
    let turn = Quat::from_axis_angle(Vec3::Y, frame as f32 * 0.02);
    let head = place * Pose::new(vec3(0.0, 1.6, 0.0), turn);
    let view = |offset: f32, left: f32, right: f32| {
        let [angle_left, angle_right, angle_up, angle_down] =
            [left, right, 44.0, -55.0].map(f32::to_radians);
        xr::View {
            ty: xr::View::TYPE,
            next: std::ptr::null_mut(),
            pose: posef(Pose::new(head * vec3(offset, 0.0, 0.0), head.rotation)),
            fov: xr::Fovf { angle_left, angle_right, angle_up, angle_down },
        }
    };
    let flags = match frame {
        2 => xr::ViewStateFlags::ORIENTATION_VALID,
        3 => xr::ViewStateFlags::EMPTY,
        _ => xr::ViewStateFlags::ORIENTATION_VALID | xr::ViewStateFlags::POSITION_VALID,
    };
    (flags, [view(-0.034, -54.0, 40.0), view(0.034, -40.0, 54.0)])
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 0.7, 4.0)))?;
    let player = Player::default().level(Leveling::PitchAndRoll);
    let mut views =
        MultiView::with_post(&Display::Runtime { views: 2 }, &player, Post { exposure: 1.5 })?;
    let clip = ClipSpace::new(Api::Vulkan, Depth::Reversed);
    let motion = HeadMotion::new(0.03, 0.12);
    let mut changes = Vec::new();
    // The player starts on the body, wherever they stand in the room.
    views.recenter();

    for frame in 0..7 {
        let display_time = xr::Time::from_nanos(i64::from(frame) * FRAME);
        changes.extend(poll_event(frame).filter(|event| event.reference_space_type == SPACE));
        for due in changes.extract_if(.., |it| it.change_time.as_nanos() <= display_time.as_nanos())
        {
            let origin = bool::from(due.pose_valid).then(|| pose(due.pose_in_previous_space));
            views.change_space(origin)?;
        }

        let hero = vec3(0.0, 1.0, f32::from(frame) * -0.02);
        let (unshaken, _) = camera.step(1.0 / 90.0, &hero);

        // Culling can start before the frame's tracking arrives.
        let culling = views.predict_culling(&unshaken, motion);
        let drawn =
            [hero, vec3(0.0, 1.0, 20.0)].map(|center| culling.intersects_sphere(center, 1.0));

        let (flags, located) = locate_views(display_time);
        let eyes = located.each_ref().map(eye);
        let status = views.update(&unshaken, Tracking::from_openxr(flags.into_raw(), &eyes));
        let cut = if views.shots().iter().any(|shot| shot.cut) { ", a cut" } else { "" };
        println!("frame {frame}: {status}{cut}; draw the hero and the tree behind: {drawn:?}");

        for (name, output) in ["left", "right"].into_iter().zip(views.views()) {
            let view = View::new(output.shot.pose, output.shot.lens)?;
            let matrix: [f32; 16] = view.projection(clip).into();
            let hero = view.world_to_screen(hero).ok_or("the hero is behind the player")?.position;
            println!(
                "  {name:5} hero at ({:+.3}, {:+.3}), skew {:+.3}, exposure {}",
                hero.x, hero.y, matrix[8], output.post.exposure
            );
        }
    }
    Ok(())
}
