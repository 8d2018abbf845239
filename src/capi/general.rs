//! Defaults, messages and the self-test.

use core::ffi::c_char;

use super::argument::{Argument, Destination, Maybe, Out, Unchecked, check_address, slice_mut};
use super::config::{Blank, Config};
use super::declare::{calls, constants, queries};
use super::fault::{self, ERROR_KIND, Fault, Outcome, at_least, print};
use super::game_axes::GameAxes;
use super::sized::{AnyStruct, Headed, RawHeader};
use super::{assets, built, camera, draw, io, physics, selector, solvers, views, zones};
use crate::batch::CameraId;
use crate::catalog::each;
use crate::effect::{Impulse, Shake};
use crate::lane::{Lane, Native};
use crate::rig::Rig;
use crate::status::Status;

const fn number(digits: &str) -> u32 {
    match u32::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => 0,
    }
}

constants! {
    CONSTANTS;
    VERSION = number(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
        + number(env!("CARGO_PKG_VERSION_MINOR")) * 1000
        + number(env!("CARGO_PKG_VERSION_PATCH")),
}

/// Fills in a struct that has the size that it states, and can be written.
type Filler = unsafe fn(*mut RawHeader, &GameAxes) -> Outcome;

/// Copies as much of `from` as `header` has room for. One body serves every struct, as a program
/// that asks for any defaults links them all.
///
/// # Safety
///
/// Both structs have the size that they state, and `header` can be written.
#[inline(never)]
unsafe fn fill(header: *mut RawHeader, from: *const RawHeader, align: usize) -> Outcome {
    check_address(header.addr(), align, "header")?;
    // SAFETY: the contract is the same, and `body` has checked the size against that of `from`.
    unsafe {
        let (given, RawHeader { size, kind }) = (header.cast_const(), from.read());
        let (to, words) = AnyStruct::checked(&given, "header")?.body(kind, size as usize, align)?;
        to.cast_mut().copy_from_nonoverlapping(from.add(1).cast(), words);
    }
    Ok(())
}

const fn of_struct<T: Headed>() -> (u32, Filler) {
    // SAFETY: that is what a `Filler` asks of its caller.
    (T::KIND, |header, axes| {
        let mut defaults = T::defaults();
        axes.back().iter().for_each(|how| defaults.convert(how));
        unsafe { fill(header, (&raw const defaults).cast(), align_of::<T>()) }
    })
}

const fn of_config<C: Config>() -> (u32, Filler) {
    // SAFETY: as above.
    (C::KIND, |header, axes| {
        unsafe { Blank::checked_in(&header.cast(), "header", axes) }.map(|it| it.set(C::default()))
    })
}

fn filler(kind: u32) -> Option<Filler> {
    each!(all, R => {
        if const { built::has(<R as Rig>::NAME) } && kind == KIND {
            return Some(of_config::<R>().1);
        }
    });
    if const { built::has(<Shake as Rig>::NAME) } && kind == Impulse::KIND {
        return Some(of_config::<Impulse>().1);
    }
    let of_camera = [
        of_struct::<assets::RawAssets>(),
        of_struct::<camera::RawCameraInfo>(),
        of_struct::<draw::RawSink>(),
    ];
    let found = of_camera.into_iter().find(|(known, _)| *known == kind);
    if const { !built::has(built::ALL_CALLS) } || found.is_some() {
        return found.map(|(_, filler)| filler);
    }
    let core = [
        of_struct::<super::sight::RawSight>(),
        of_struct::<super::sight::RawLook>(),
        of_struct::<solvers::RawFitLimits>(),
        of_struct::<assets::RawCurve>(),
        of_struct::<assets::RawKeys>(),
        of_struct::<io::RawBatchIo>(),
        of_struct::<views::RawClipSpace>(),
        of_struct::<physics::RawPhysics>(),
        of_struct::<selector::RawRule>(),
        of_struct::<super::split::RawSplitLimits>(),
        of_struct::<zones::RawZone>(),
    ];
    #[cfg(feature = "director")]
    let core = core.into_iter().chain([
        of_config::<crate::director::Settings>(),
        of_config::<crate::director::ClearShot>(),
        of_config::<crate::vr::Player>(),
        of_struct::<super::allocator::RawAllocator>(),
        of_struct::<super::director::RawFrame>(),
        of_struct::<super::director::RawDirectedInfo>(),
        of_struct::<super::vr::RawDisplay>(),
        of_struct::<super::vr::RawTracking>(),
    ]);
    #[cfg(feature = "alloc")]
    let core = core.chain([of_struct::<super::archive::RawArchive>()]);
    core.into_iter().find(|(known, _)| *known == kind).map(|(_, filler)| filler)
}

queries! {
    QUERIES;
    fn viewrig_version() -> u32 {
        VERSION
    }

    fn viewrig_id_slot(id: u64) -> usize {
        CameraId::from_bits(id).slot()
    }

    fn viewrig_width() -> u32 {
        Native::WIDTH as u32
    }

    fn viewrig_status_has_fault(status: u32) -> u32 {
        Status::from_bits(status).has_fault().into()
    }

    fn viewrig_result_text(result: u32) -> *const c_char {
        fault::describe(result).as_ptr()
    }
}

calls! {
    CALLS;
    fn viewrig_set_defaults[axes](header: Unchecked<*mut RawHeader>) {
        let unknown = "of a kind that this build of the library knows";
        // SAFETY: the header asks that the struct has the size that it states.
        unsafe {
            let kind = AnyStruct::checked(&header.cast_const(), "header")?.header.kind;
            filler(kind).ok_or(Fault::Argument(ERROR_KIND, "header", unknown))?(header, axes)?;
        }
    }

    fn viewrig_status_text(status: Status, buffer: Unchecked<*mut c_char>, size: usize) {
        // SAFETY: the header asks that the buffer has `size` bytes.
        let buffer = unsafe { slice_mut(buffer, size, "buffer") }?;
        at_least(size, print(&mut [], format_args!("{status}")), "buffer", "bytes")?;
        print(buffer, format_args!("{status}"));
    }

    fn viewrig_self_test(hash: Maybe<Out<u64>>) {
        if const { built::has(built::SELF_TEST) } {
            hash.set(crate::selftest::run().map_err(Fault::SelfTest)?);
        } else {
            Err(Fault::Argument(ERROR_KIND, "VIEWRIG_ONLY", "a list that has `self-test`"))?;
        }
    }
}

#[cfg(all(test, feature = "alloc"))]
#[test]
fn each_struct_that_has_a_default_function_gets_defaults() {
    let header = include_str!("../../include/viewrig.h");
    for rest in header.split("\nVIEWRIG_DEFAULT(").skip(1) {
        let name = rest.split([' ', ')']).nth(1).unwrap();
        let value = header.split(&alloc::format!("#define {name} ")).nth(1).unwrap();
        assert!(filler(number(value.split('u').next().unwrap())).is_some(), "{name}");
    }
}
