//! The one list of the rigs and effects.

/// Expands `$body` once for each entry of a group, with `$rig` as its type and `KIND` as its
/// number in C, which never changes.
///
/// The self-test, scenes, the schema, the C API and its header all go through this, so an entry
/// that lacks what one of them needs does not compile.
macro_rules! each {
    (rig, $($use:tt)+) => {
        $crate::catalog::each!(@ [
            1 rig::Follow,
            2 rig::Aim,
            3 rig::Leash,
            4 rig::Fit,
            5 rig::Orbit,
            6 rig::LockOn,
            7 rig::Dynamic,
            8 rig::Animated,
            9 rig::Combat,
            11 rig::Chase,
            12 rig::Composer,
        ] $($use)+)
    };
    // In C each has the config of the rig that it wraps, and 32 more than its number.
    (riding, $($use:tt)+) => {
        $crate::catalog::each!(@ [
            35 rig::Riding<Leash>,
            37 rig::Riding<Orbit>,
            38 rig::Riding<LockOn>,
        ] $($use)+)
    };
    (effect, $($use:tt)+) => {
        $crate::catalog::each!(@ [
            64 effect::Bounds,
            65 effect::Shake,
            66 effect::Collision,
            67 effect::Confiner,
        ] $($use)+)
    };
    // What a director can show.
    (camera, $($use:tt)+) => {{
        $crate::catalog::each!(rig, $($use)+);
        #[cfg(feature = "director")]
        $crate::catalog::each!(@ [10 rig::External,] $($use)+);
    }};
    // What runs by itself, or in a batch.
    (batched, $($use:tt)+) => {{
        $crate::catalog::each!(rig, $($use)+);
        $crate::catalog::each!(riding, $($use)+);
        $crate::catalog::each!(effect, $($use)+);
    }};
    (all, $($use:tt)+) => {{
        $crate::catalog::each!(camera, $($use)+);
        $crate::catalog::each!(riding, $($use)+);
        $crate::catalog::each!(effect, $($use)+);
    }};
    (@ [$($kind:literal $module:ident::$name:ident $(<$inner:ident>)?,)+] $rig:ident => $body:block) => {{
        $({
            type $rig = $crate::$module::$name $(<$crate::rig::$inner>)?;
            #[allow(dead_code)]
            const KIND: u32 = $kind;
            $body
        })+
    }};
}
pub(crate) use each;
