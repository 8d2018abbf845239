//! The macros that declare what C sees. Each starts with the name of a constant which, in tests,
//! describes the declarations to the check of the header.
//!
//! A function with a symbol is always compiled, and these reach every rig. Unit tests are never C
//! libraries, so they get no symbols.

macro_rules! description {
    ($name:ident, $abi:ident => $($statement:stmt;)*) => {
        #[cfg(all(test, feature = "scene", unix))]
        pub const $name: fn(&mut $crate::capi::drift::Abi) = |$abi| { $($statement)* };
    };
}
pub(super) use description;

/// Numbers, which the header has with the prefix `VIEWRIG_`.
macro_rules! constants {
    ($description:ident; $($name:ident = $value:expr),+ $(,)?) => {
        $(#[allow(dead_code)] pub const $name: u32 = $value;)+
        $crate::capi::declare::description! {
            $description, abi => $(_ = abi.constant(stringify!($name), $name);)+
        }
    };
}
pub(super) use constants;

/// Describes structs that have C's layout.
macro_rules! layouts {
    ($description:ident; $($name:ty { $($field:ident),+ })+) => {
        $crate::capi::declare::description! {
            $description, abi => $(abi.structure::<$name>(&[$((
                stringify!($field),
                core::mem::offset_of!($name, $field),
                $crate::capi::drift::field_type(|value: &$name| &value.$field),
            )),+]);)+
        }
    };
}
pub(super) use layouts;

/// Structs as C has them. `RawLockOn` is the header's `viewrig_lock_on`.
macro_rules! structs {
    ($description:ident; $($name:ident { $($field:ident: $kind:ty),+ $(,)? })+) => {
        $(
            #[derive(Clone, Copy)]
            #[repr(C)]
            #[allow(dead_code, reason = "C reads some fields")]
            pub struct $name { $(pub $field: $kind),+ }
        )+
        $crate::capi::declare::layouts! { $description; $($name { $($field),+ })+ }
    };
}
pub(super) use structs;

/// Enums without data, as numbers.
macro_rules! choices {
    (
        $description:ident;
        $($kind:ty { $($name:ident = $value:literal => $variant:ident),+ $(,)? })+
    ) => {
        $crate::capi::declare::constants! { $description; $($($name = $value,)+)+ }
        $(impl $crate::capi::mirror::Mirror for $kind {
            type Raw = u32;

            fn from_raw(raw: u32, name: &'static str) -> $crate::capi::fault::Outcome<Self> {
                match raw {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::capi::fault::Fault::choice(name)),
                }
            }

            fn to_raw(self) -> u32 {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        })+
    };
}
pub(super) use choices;

/// Functions that can fail. Each argument has an [`Argument`](super::argument::Argument) type, and
/// all are checked before the body runs. C sees a last argument for the error, and gets a code.
///
/// With `[axes]` after its name, a function has a twin whose name ends in `_in`, and which takes a
/// game's axes first. Arguments and results convert by their types, so the body sees native ones.
/// For what a type cannot say, it has the [`GameAxes`](super::game_axes::GameAxes) by that name.
macro_rules! calls {
    (
        $description:ident;
        $(fn $name:ident $([$axes:ident])? ($($argument:ident: $kind:ty),* $(,)?) $body:block)+
    ) => {
        $($crate::capi::declare::calls! { @one $name $([$axes])? ($($argument: $kind),*) $body })+
        $crate::capi::declare::description! {
            $description, abi => $(abi.call::<u32>(stringify!($name), stringify!($($axes)?), &[
                $((
                    stringify!($argument),
                    core::any::type_name::<<$kind as $crate::capi::argument::Argument>::Raw>(),
                ),)*
                ("error", core::any::type_name::<*mut $crate::capi::fault::RawError>()),
            ]);)+
        }
    };
    (@code $outcome:expr, $error:ident, $($argument:ident: $kind:ty),*) => {
        match $outcome {
            Ok(()) => 0,
            Err(fault) => {
                let subject = None$(.or(
                    <$kind as $crate::capi::argument::Argument>::subject(&$argument)
                ))*;
                fault.report(subject.unwrap_or_default(), $error)
            }
        }
    };
    (@one $name:ident ($($argument:ident: $kind:ty),*) $body:block) => {
        #[cfg_attr(not(test), unsafe(no_mangle))]
        #[allow(dead_code)]
        unsafe extern "C" fn $name(
            $($argument: <$kind as $crate::capi::argument::Argument>::Raw,)*
            error: *mut $crate::capi::fault::RawError,
        ) -> u32 {
            let call = || -> $crate::capi::fault::Outcome {
                if const { !$crate::capi::built::has_calls(module_path!()) } {
                    return Err($crate::capi::fault::Fault::NOT_BUILT);
                }
                // SAFETY: the header asks of the caller what each type of argument needs.
                $(let $argument = unsafe {
                    <$kind as $crate::capi::argument::Argument>::checked(
                        &$argument,
                        stringify!($argument),
                    )
                }?;)*
                $body
                Ok(())
            };
            // SAFETY: as above, and the header asks that `error` is null or can be written.
            unsafe { $crate::capi::declare::calls!(@code call(), error, $($argument: $kind),*) }
        }
    };
    (@one $name:ident [$axes:ident] ($($argument:ident: $kind:ty),*) $body:block) => {
        #[allow(dead_code, clippy::too_many_arguments)]
        const _: () = {
            // In line, so that the native function has nothing of the conversions.
            #[inline(always)]
            unsafe fn call(
                $axes: &$crate::capi::game_axes::GameAxes,
                $($argument: <$kind as $crate::capi::argument::Argument>::Raw,)*
            ) -> $crate::capi::fault::Outcome {
                if const { !$crate::capi::built::has_calls(module_path!()) } {
                    return Err($crate::capi::fault::Fault::NOT_BUILT);
                }
                // SAFETY: the header asks of the caller what each type of argument needs.
                $(let $argument = unsafe {
                    <$kind as $crate::capi::argument::Argument>::checked_in(
                        &$argument,
                        stringify!($argument),
                        $axes,
                    )
                }?;)*
                $body
                Ok(())
            }

            #[cfg_attr(not(test), unsafe(no_mangle))]
            unsafe extern "C" fn $name(
                $($argument: <$kind as $crate::capi::argument::Argument>::Raw,)*
                error: *mut $crate::capi::fault::RawError,
            ) -> u32 {
                let axes = &$crate::capi::game_axes::GameAxes::NATIVE;
                // SAFETY: the header says what each argument must be, and `error` too.
                unsafe { $crate::capi::declare::calls!(@code call(axes, $($argument),*), error, $($argument: $kind),*) }
            }

            #[cfg_attr(not(test), unsafe(export_name = concat!(stringify!($name), "_in")))]
            unsafe extern "C" fn twin(
                axes: *const $crate::capi::axes::RawAxes,
                $($argument: <$kind as $crate::capi::argument::Argument>::Raw,)*
                error: *mut $crate::capi::fault::RawError,
            ) -> u32 {
                // SAFETY: the header says what each argument must be, and `error` too.
                unsafe {
                    let outcome = match $crate::capi::axes::of_game(axes) {
                        Ok(ref ways) => call(&$crate::capi::game_axes::GameAxes::new(ways), $($argument),*),
                        Err(fault) => Err(fault),
                    };
                    $crate::capi::declare::calls!(@code outcome, error, $($argument: $kind),*)
                }
            }
        };
    };
}
pub(super) use calls;

/// Functions that make a lens, with their twins. Bad axes give a lens that every call refuses.
macro_rules! lenses {
    (
        $description:ident;
        $(fn $name:ident [$axes:ident] ($($argument:ident: $kind:ty),*) $body:block)+
    ) => {
        $(#[allow(dead_code)]
        const _: () = {
            use $crate::capi::mirror::{Mirror, RawLens};

            #[cfg_attr(not(test), unsafe(no_mangle))]
            extern "C" fn $name($($argument: $kind),*) -> RawLens {
                let $axes = &$crate::capi::game_axes::GameAxes::NATIVE;
                Mirror::export($body, $axes)
            }

            #[cfg_attr(not(test), unsafe(export_name = concat!(stringify!($name), "_in")))]
            unsafe extern "C" fn twin(
                axes: *const $crate::capi::axes::RawAxes,
                $($argument: $kind),*
            ) -> RawLens {
                // SAFETY: the header asks for a pointer to axes.
                match &unsafe { $crate::capi::axes::of_game(axes) } {
                    Ok(ways) => {
                        // SAFETY: it is used only here.
                        let $axes = &unsafe { $crate::capi::game_axes::GameAxes::new(ways) };
                        Mirror::export($body, $axes)
                    }
                    Err(_) => <$crate::view::Lens as $crate::lane::Record<f32>>::ZEROED.to_raw(),
                }
            }
        };)+
        $crate::capi::declare::description! {
            $description, abi => $(abi.call::<$crate::capi::mirror::RawLens>(stringify!($name), "axes", &[
                $((stringify!($argument), core::any::type_name::<$kind>())),*
            ]);)+
        }
    };
}
pub(super) use lenses;

/// Functions that take plain values and cannot fail.
macro_rules! queries {
    (
        $description:ident;
        $(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty $body:block)+
    ) => {
        $(
            #[cfg_attr(not(test), unsafe(no_mangle))]
            #[allow(dead_code)]
            extern "C" fn $name($($argument: $kind),*) -> $result $body
        )+
        $crate::capi::declare::description! {
            $description, abi => $(abi.function::<$result>(stringify!($name), &[
                $((stringify!($argument), core::any::type_name::<$kind>())),*
            ]);)+
        }
    };
}
pub(super) use queries;
