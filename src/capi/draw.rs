//! Debug shapes, sent to the engine's callbacks.

use core::ffi::{c_char, c_void};
use core::fmt::Arguments;

use super::assets::RawRail;
use super::declare::{calls, queries, structs};
use super::fault::{Outcome, print};
use super::handle::Ref;
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::debug::{Kind, Sink};
use crate::math::{Rect, Vec3};
use crate::status::Status;
use crate::targets::Sphere;

structs! {
    STRUCTS;
    RawSink {
        header: RawHeader,
        user: *mut c_void,
        line: Option<unsafe extern "C" fn(*mut c_void, u32, Vec3, Vec3)>,
        sphere: Option<unsafe extern "C" fn(*mut c_void, u32, Sphere)>,
        rect: Option<unsafe extern "C" fn(*mut c_void, u32, Rect)>,
        label: Option<unsafe extern "C" fn(*mut c_void, u32, *const Vec3, *const c_char)>,
    }
}

headed! { RawSink = SINK {} }

impl Lends for RawSink {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        Ok(self)
    }
}

// SAFETY: of each call here. The header asks for functions of these types that do not unwind.
impl Sink for RawSink {
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
        self.line.inspect(|line| unsafe { line(self.user, kind as u32, from, to) });
    }

    fn sphere(&mut self, kind: Kind, sphere: Sphere) {
        self.sphere.inspect(|draw| unsafe { draw(self.user, kind as u32, sphere) });
    }

    fn rect(&mut self, kind: Kind, rect: Rect) {
        self.rect.inspect(|draw| unsafe { draw(self.user, kind as u32, rect) });
    }

    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>) {
        let mut buffer = [0; 256];
        print(&mut buffer, text);
        let position = position.as_ref().map_or(core::ptr::null(), core::ptr::from_ref);
        self.label
            .inspect(|draw| unsafe { draw(self.user, kind as u32, position, buffer.as_ptr()) });
    }
}

queries! {
    QUERIES;
    fn viewrig_draw_color(what: u32) -> u32 {
        let [red, green, blue] = Kind::ALL.get(what as usize).map_or([255; 3], |kind| kind.color());
        u32::from_be_bytes([0, red, green, blue])
    }
}

calls! {
    CALLS;
    fn viewrig_rail_draw[axes](rail: Ref<RawRail>, sink: Grown<RawSink>) {
        axes.draw(sink, |sink| rail.draw(sink));
    }

    fn viewrig_status_draw(status: Status, sink: Grown<RawSink>) {
        status.draw(&mut { sink });
    }
}
