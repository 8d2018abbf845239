//! Multi-view.

use super::argument::{Destination, In, Maybe, Out, slice};
use super::array::{Items, ItemsMut};
use super::config::Given;
use super::declare::{calls, constants, layouts, queries, structs};
use super::fault::{Fault, Outcome};
use super::handle::{Mut, New, Owned, Ref, objects};
use super::mirror::plain;
use super::sized::{Grown, Lends, RawHeader, headed};
use super::views::RawFrustum;
use crate::math::{Vec2, Vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::targets::Sphere;
use crate::view::Pose;
use crate::vr::{self, Culling, Display, Eye, HeadMotion, MultiView, Player};
use crate::vr::{Screen, Tracking};

objects!(RawMultiView: MultiView);

pub fn create(display: &Display, player: &Player, far_plane: bool) -> Outcome<MultiView> {
    let views = MultiView::new(display, player)?;
    Ok(if far_plane { views } else { views.without_far_plane() })
}

constants! {
    CONSTANTS;
    DISPLAY_RUNTIME = 0, DISPLAY_HEADSET = 1, DISPLAY_SCREEN = 2,
    TRACKING_RESTING = 0, TRACKING_LOST = 1, TRACKING_HEAD = 2, TRACKING_VIEWS = 3,
    TRACKING_ORIENTATIONS = 4,
    MAX_VIEWS = vr::MAX_VIEWS as u32,
}

layouts! {
    LAYOUTS;
    Eye { pose, tangents }
    Screen { pose, size }
    HeadMotion { distance, angle }
}

plain!(HeadMotion);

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

/// A display whose lists are still the caller's, as nothing is allocated before the object is.
pub enum LentDisplay<'a> {
    Runtime(usize),
    Headset(&'a [Eye]),
    Screen(Screen, &'a [Vec3]),
}

impl LentDisplay<'_> {
    fn owned(self) -> Display {
        match self {
            Self::Runtime(views) => Display::Runtime { views },
            Self::Headset(eyes) => Display::Headset { eyes: eyes.to_vec() },
            Self::Screen(screen, eyes) => Display::Screen { screen, eyes: eyes.to_vec() },
        }
    }
}

impl Lends for RawDisplay {
    type View<'a> = LentDisplay<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            // One more than is allowed is enough to be refused.
            let views = self.view_count.min(vr::MAX_VIEWS + 1);
            match self.mode {
                DISPLAY_RUNTIME => Ok(LentDisplay::Runtime(views)),
                DISPLAY_HEADSET => Ok(LentDisplay::Headset(slice(self.eyes, views, "eyes")?)),
                DISPLAY_SCREEN => Ok(LentDisplay::Screen(
                    self.screen,
                    slice(self.viewpoints, views, "viewpoints")?,
                )),
                _ => Err(Fault::choice("mode")),
            }
        }
    }
}

impl Lends for RawTracking {
    type View<'a> = Tracking<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            match self.mode {
                TRACKING_RESTING => Ok(Tracking::Resting),
                TRACKING_LOST => Ok(Tracking::Lost),
                TRACKING_HEAD => Ok(Tracking::Head(self.head)),
                TRACKING_VIEWS => Ok(Tracking::Views(slice(self.eyes, self.eye_count, "eyes")?)),
                TRACKING_ORIENTATIONS => {
                    Ok(Tracking::Orientations(slice(self.eyes, self.eye_count, "eyes")?))
                }
                _ => Err(Fault::choice("mode")),
            }
        }
    }
}

queries! {
    QUERIES;
    fn viewrig_eye_from_angles(pose: Pose, left: f32, right: f32, up: f32, down: f32) -> Eye {
        Eye::from_openxr(pose.rotation.into(), pose.position.into(), [left, right, up, down])
    }

    fn viewrig_tracking_mode_from_openxr(view_state_flags: u64) -> u32 {
        match Tracking::from_openxr(view_state_flags, &[]) {
            Tracking::Views(_) => TRACKING_VIEWS,
            Tracking::Orientations(_) => TRACKING_ORIENTATIONS,
            _ => TRACKING_LOST,
        }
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
    fn viewrig_multi_view_create[axes](
        display: Grown<RawDisplay>, player: Given<Player>, far_plane: bool,
        views: New<RawMultiView>,
    ) {
        views.set(create(&display.owned(), &player, far_plane)?);
    }

    fn viewrig_multi_view_destroy(views: Maybe<Owned<RawMultiView>>) {
        drop(views);
    }

    fn viewrig_multi_view_set_player[axes](views: Mut<RawMultiView>, player: Given<Player>) {
        views.set_player(&player)?;
    }

    fn viewrig_multi_view_update[axes](
        views: Mut<RawMultiView>, unshaken: In<Shot>, tracking: Grown<RawTracking>,
        status: Maybe<Out<Status>>,
    ) {
        status.set(views.update(&unshaken, tracking));
    }

    fn viewrig_multi_view_inspect[axes](
        views: Ref<RawMultiView>, count: Maybe<Out<usize>>, head: Maybe<Out<Pose>>,
    ) {
        count.set(views.shots().len());
        head.set(views.head());
    }

    fn viewrig_multi_view_shots[axes](
        views: Ref<RawMultiView>, shots: ItemsMut<Shot>, previous: Maybe<ItemsMut<Shot>>,
    ) {
        let count = views.shots().len();
        shots.0.holding(count)?;
        if let Some(previous) = previous {
            previous.fill(count, views.views().map(|view| *view.previous))?;
        }
        shots.fill(count, views.shots().iter().copied())?;
    }

    fn viewrig_multi_view_cull[axes](
        views: Ref<RawMultiView>, spheres: Items<Sphere>, visible: ItemsMut<bool>,
        frustum: Maybe<Out<RawFrustum>>, status: Maybe<Out<Status>>,
    ) {
        cull(views.culling(), (spheres, visible), frustum, status)?;
    }

    fn viewrig_multi_view_cull_ahead[axes](
        views: Mut<RawMultiView>, unshaken: In<Shot>, motion: HeadMotion, spheres: Items<Sphere>,
        visible: ItemsMut<bool>, frustum: Maybe<Out<RawFrustum>>, status: Maybe<Out<Status>>,
    ) {
        cull(views.predict_culling(&unshaken, motion), (spheres, visible), frustum, status)?;
    }

    fn viewrig_multi_view_recenter(views: Mut<RawMultiView>) {
        views.recenter();
    }

    fn viewrig_multi_view_change_space(
        views: Mut<RawMultiView>, pose_in_previous_space: Maybe<In<Pose>>,
    ) {
        views.change_space(pose_in_previous_space)?;
    }

    fn viewrig_multi_view_snap_turn(views: Mut<RawMultiView>, radians: f32) {
        views.snap_turn(radians)?;
    }

    fn viewrig_multi_view_shift_origin[axes](views: Mut<RawMultiView>, new_origin: Vec3) {
        views.shift_origin(new_origin)?;
    }
}
