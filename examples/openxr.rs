//! A VR frame loop on the real `openxr-sys` types. [`locate_views`] stands in for the runtime, so
//! it runs without a headset.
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

/// All the glue that OpenXR needs: no value is converted or reordered.
fn eye(view: &xr::View) -> Eye {
    let (xr::Posef { orientation: q, position: p }, fov) = (view.pose, view.fov);
    Eye::from_openxr(
        [q.x, q.y, q.z, q.w],
        [p.x, p.y, p.z],
        [fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down],
    )
}

/// What `xrLocateViews` gives in a stage space for a Quest 3 that turns left, and is lost once.
fn locate_views(frame: u8) -> (xr::ViewStateFlags, [xr::View; 2]) {
    let head =
        Pose::new(vec3(0.0, 1.6, 0.0), Quat::from_axis_angle(Vec3::Y, f32::from(frame) * 0.05));
    let view = |offset: f32, left: f32, right: f32| {
        let (Vec3 { x, y, z }, q) = (head * vec3(offset, 0.0, 0.0), head.rotation);
        let [angle_left, angle_right, angle_up, angle_down] =
            [left, right, 44.0, -55.0].map(f32::to_radians);
        xr::View {
            ty: xr::View::TYPE,
            next: std::ptr::null_mut(),
            pose: xr::Posef {
                orientation: xr::Quaternionf { x: q.x, y: q.y, z: q.z, w: q.w },
                position: xr::Vector3f { x, y, z },
            },
            fov: xr::Fovf { angle_left, angle_right, angle_up, angle_down },
        }
    };
    let valid = xr::ViewStateFlags::ORIENTATION_VALID | xr::ViewStateFlags::POSITION_VALID;
    let flags = if frame == 2 { xr::ViewStateFlags::EMPTY } else { valid };
    (flags, [view(-0.034, -54.0, 40.0), view(0.034, -40.0, 54.0)])
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 0.7, 4.0)))?;
    let player = Player::default().level(Leveling::PitchAndRoll);
    let mut views =
        MultiView::with_post(&Display::Runtime { views: 2 }, &player, Post { exposure: 1.5 })?;
    let clip = ClipSpace::new(Api::Vulkan, Depth::Reversed);
    let motion = HeadMotion::new(0.03, 0.12);

    for frame in 0..4 {
        let hero = vec3(0.0, 1.0, f32::from(frame) * -0.02);
        let (unshaken, _) = camera.step(1.0 / 90.0, &hero);

        // Culling can start before the frame's tracking arrives.
        let culling = views.predict_culling(&unshaken, motion);
        let drawn =
            [hero, vec3(0.0, 1.0, 20.0)].map(|center| culling.intersects_sphere(center, 1.0));

        let (flags, located) = locate_views(frame);
        let eyes = located.each_ref().map(eye);
        let status = views.update(&unshaken, Tracking::from_openxr(flags.into_raw(), &eyes));
        println!("frame {frame}: {status}; draw the hero and the tree behind: {drawn:?}");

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
