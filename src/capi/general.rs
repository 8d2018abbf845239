//! Defaults, messages and the self-test.

use core::ffi::c_char;

use super::argument::{Argument, Maybe, Out, Place, Unchecked, slice_mut};
use super::declare::{calls, constants, queries};
use super::fault::{self, ERROR_KIND, Fault, Outcome, at_least, print};
use super::sized::{Config, Fill, Headed, RawHeader};
use super::{assets, camera, configs, draw, io, views};
use crate::lane::{Lane, Native};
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

/// # Safety
///
/// The struct at `header` has the size that it states, and can be written.
unsafe fn set_defaults(header: *mut RawHeader) -> Outcome {
    // SAFETY: the contract is the same.
    let kind = unsafe { Config::checked(&header.cast_const(), "header")?.header.kind };
    macro_rules! among {
        ($($module:ident { $($raw:ident),+ })+) => {
            $($(if kind == $module::$raw::KIND {
                // SAFETY: the contract is the same.
                let place = unsafe { Fill::checked(&header.cast(), "header") };
                return place.map(|place| place.set($module::$raw::defaults()));
            })+)+
        };
    }
    among! {
        configs {
            RawFollow, RawAim, RawLeash, RawFit, RawOrbit, RawLockOn, RawDynamic, RawAnimated,
            RawCombat, RawBounds, RawShake, RawCollision, RawImpulse, RawFitLimits
        }
        assets { RawCurve, RawKeys, RawAssets }
        camera { RawCameraInfo }
        draw { RawSink }
        io { RawBatchIo }
        views { RawClipSpace }
    }
    #[cfg(feature = "std")]
    {
        use super::{director, level, vr};
        among! {
            director { RawFrame, RawDirectedInfo }
            level { RawExternal, RawSettings, RawZone }
            vr { RawDisplay, RawPlayer, RawTracking }
        }
    }
    Err(Fault::Argument(ERROR_KIND, "header", "of a kind that this build of the library knows"))
}

queries! {
    QUERIES;
    fn viewrig_version() -> u32 {
        VERSION
    }

    fn viewrig_width() -> u32 {
        Native::WIDTH as u32
    }

    fn viewrig_result_text(result: u32) -> *const c_char {
        fault::describe(result).as_ptr()
    }
}

calls! {
    CALLS;
    fn viewrig_set_defaults(header: Unchecked<*mut RawHeader>) {
        // SAFETY: the header asks that the struct has the size that it states.
        unsafe { set_defaults(header) }?;
    }

    fn viewrig_status_text(status: Status, buffer: Unchecked<*mut c_char>, size: usize) {
        // SAFETY: the header asks that the buffer has `size` bytes.
        let buffer = unsafe { slice_mut(buffer, size, "buffer") }?;
        at_least(size, print(&mut [], format_args!("{status}")), "buffer", "bytes")?;
        print(buffer, format_args!("{status}"));
    }

    fn viewrig_self_test(hash: Maybe<Out<u64>>) {
        hash.set(crate::selftest::run().map_err(Fault::SelfTest)?);
    }
}
