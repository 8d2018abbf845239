//! Multi-view.

use super::argument::{In, Maybe, Out, Place, slice};
use super::array::{Items, ItemsMut};
use super::declare::{calls, choices, constants, layouts, mirrors, queries, structs};
use super::fault::{Fault, Outcome};
use super::handle::{Handle, Mut, Owned, Ref, boxed, objects};
use super::mirror::plain;
use super::sized::{self, Grown, RawHeader, borrowed, headed};
use super::views::RawFrustum;
use crate::math::{Vec2, Vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::targets::Sphere;
use crate::view::Pose;
use crate::vr::{self, Culling, Display, Eye, HeadMotion, Leveling, MultiView, Player, Reference};
use crate::vr::{Screen, Tracking};

objects!(RawMultiView: MultiView);

pub fn create(
    display: &Display,
    player: &Player,
    far_plane: bool,
) -> Outcome<Handle<RawMultiView>> {
    let views = MultiView::new(display, player)?;
    Ok(boxed(if far_plane { views } else { views.without_far_plane() }))
}

choices! {
    CHOICES;
    Reference { REFERENCE_FLOOR = 0 => Floor, REFERENCE_EYE = 1 => Eye }
    Leveling { LEVEL_OFF = 0 => Off, LEVEL_ROLL = 1 => Roll, LEVEL_PITCH_AND_ROLL = 2 => PitchAndRoll }
}

constants! {
    CONSTANTS;
    DISPLAY_RUNTIME = 0, DISPLAY_HEADSET = 1, DISPLAY_SCREEN = 2,
    TRACKING_RESTING = 0, TRACKING_LOST = 1, TRACKING_HEAD = 2, TRACKING_VIEWS = 3,
    MAX_VIEWS = vr::MAX_VIEWS as u32,
}

layouts! {
    LAYOUTS;
    Eye { pose, tangents }
    Screen { pose, size }
    HeadMotion { distance, angle }
}

plain!(HeadMotion);

mirrors! {
    MIRRORS;
    Player as RawPlayer (header: sized::PLAYER) {
        reference: Reference, authored_height: f32, real_height: f32, world_scale: f32,
        level: Leveling, snap_angle: f32,
    }
}

structs! {
    STRUCTS;
    RawDisplay {
        header: RawHeader, mode: u32, screen: Screen, view_count: usize, eyes: *const Eye,
        viewpoints: *const Vec3,
    }
    RawTracking { header: RawHeader, mode: u32, head: Pose, eyes: *const Eye, eye_count: usize }
}

headed! {
    RawDisplay = DISPLAY {
        view_count: 2,
        screen: Screen { pose: Pose::IDENTITY, size: Vec2::ZERO },
    }
    RawTracking = TRACKING { head: Pose::IDENTITY }
}

borrowed!(Display, raw: RawDisplay => {
    // One more than is allowed is enough to be refused.
    let views = raw.view_count.min(vr::MAX_VIEWS + 1);
    match raw.mode {
        DISPLAY_RUNTIME => Ok(Self::Runtime { views }),
        DISPLAY_HEADSET => Ok(Self::Headset { eyes: slice(raw.eyes, views, "eyes")?.to_vec() }),
        DISPLAY_SCREEN => {
            let eyes = slice(raw.viewpoints, views, "viewpoints")?.to_vec();
            Ok(Self::Screen { screen: raw.screen, eyes })
        }
        _ => Err(Fault::choice("mode")),
    }
});

borrowed!(Tracking<'static>, raw: RawTracking => {
    match raw.mode {
        TRACKING_RESTING => Ok(Self::Resting),
        TRACKING_LOST => Ok(Self::Lost),
        TRACKING_HEAD => Ok(Self::Head(raw.head)),
        TRACKING_VIEWS => Ok(Self::Views(slice(raw.eyes, raw.eye_count, "eyes")?)),
        _ => Err(Fault::choice("mode")),
    }
});

queries! {
    QUERIES;
    fn viewrig_eye_from_angles(pose: Pose, left: f32, right: f32, up: f32, down: f32) -> Eye {
        Eye::from_openxr(pose.rotation.into(), pose.position.into(), [left, right, up, down])
    }
}

fn cull(
    volume: &Culling,
    (spheres, visible): (Items<Sphere>, ItemsMut<bool>),
    frustum: Option<Out<RawFrustum>>,
    status: Option<Out<Status>>,
) -> Outcome {
    spheres.answer(&visible, |sphere| volume.intersects_sphere(sphere.center, sphere.radius))?;
    if let Some(single) = volume.frustum() {
        frustum.set(RawFrustum { planes: single.planes() });
    }
    status.set(volume.status());
    Ok(())
}

calls! {
    CALLS;
    fn viewrig_multi_view_create(
        display: Grown<Display>, player: Grown<Player>, far_plane: bool,
        views: Out<Handle<RawMultiView>>,
    ) {
        views.set(create(&display, &player, far_plane)?);
    }

    fn viewrig_multi_view_destroy(views: Maybe<Owned<RawMultiView>>) {
        drop(views);
    }

    fn viewrig_multi_view_set_player(views: Mut<RawMultiView>, player: Grown<Player>) {
        views.set_player(&player)?;
    }

    fn viewrig_multi_view_update(
        views: Mut<RawMultiView>, unshaken: In<Shot>, tracking: Grown<Tracking<'static>>,
        status: Maybe<Out<Status>>,
    ) {
        status.set(views.update(&unshaken, tracking));
    }

    fn viewrig_multi_view_inspect(
        views: Ref<RawMultiView>, count: Maybe<Out<usize>>, head: Maybe<Out<Pose>>,
    ) {
        count.set(views.shots().len());
        head.set(views.head());
    }

    fn viewrig_multi_view_shots(
        views: Ref<RawMultiView>, shots: ItemsMut<Shot>, previous: Maybe<ItemsMut<Shot>>,
    ) {
        let count = views.shots().len();
        shots.0.holding(count)?;
        if let Some(previous) = previous {
            previous.fill(count, views.views().map(|view| *view.previous))?;
        }
        shots.fill(count, views.shots().iter().copied())?;
    }

    fn viewrig_multi_view_cull(
        views: Ref<RawMultiView>, spheres: Items<Sphere>, visible: ItemsMut<bool>,
        frustum: Maybe<Out<RawFrustum>>, status: Maybe<Out<Status>>,
    ) {
        cull(views.culling(), (spheres, visible), frustum, status)?;
    }

    fn viewrig_multi_view_cull_ahead(
        views: Mut<RawMultiView>, unshaken: In<Shot>, motion: HeadMotion, spheres: Items<Sphere>,
        visible: ItemsMut<bool>, frustum: Maybe<Out<RawFrustum>>, status: Maybe<Out<Status>>,
    ) {
        cull(views.predict_culling(&unshaken, motion), (spheres, visible), frustum, status)?;
    }

    fn viewrig_multi_view_recenter(views: Mut<RawMultiView>) {
        views.recenter();
    }

    fn viewrig_multi_view_snap_turn(views: Mut<RawMultiView>, radians: f32) {
        views.snap_turn(radians)?;
    }

    fn viewrig_multi_view_shift_origin(views: Mut<RawMultiView>, new_origin: Vec3) {
        views.shift_origin(new_origin)?;
    }
}
