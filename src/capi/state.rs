//! What a camera, a batch and a director all do: origin shifts and rollback.

use crate::error::Error;
use crate::math::Vec3;
use crate::snapshot::SnapshotError;

pub trait State {
    fn shift(&mut self, new_origin: Vec3) -> Result<(), Error>;
    /// The most bytes that a snapshot can take.
    fn room(&self) -> usize;
    fn write(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError>;
    fn read(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError>;
    fn hash(&self) -> u64;
}

/// The methods of [`State`], from those that `$owner` has itself.
macro_rules! state_methods {
    ($this:ident => $owner:expr, $room:expr) => {
        fn shift(&mut $this, new_origin: $crate::math::Vec3) -> Result<(), $crate::error::Error> {
            $owner.shift_origin(new_origin)
        }

        fn room(&$this) -> usize {
            $room
        }

        fn write(&$this, buffer: &mut [u8]) -> Result<usize, $crate::snapshot::SnapshotError> {
            $owner.save(buffer)
        }

        fn read(&mut $this, bytes: &[u8]) -> Result<usize, $crate::snapshot::SnapshotError> {
            $owner.restore(bytes)
        }

        fn hash(&$this) -> u64 {
            $owner.state_hash()
        }
    };
}
pub(super) use state_methods;

/// The functions of [`State`] for one type of object, in a module `state`.
macro_rules! state_calls {
    (
        $object:ident: $raw:ident;
        $shift:ident, $room:ident, $save:ident, $restore:ident, $hash:ident
    ) => {
        pub mod state {
            use core::ffi::c_void;

            use super::$raw;
            use $crate::capi::argument::{Destination, Maybe, Out, Unchecked, slice, slice_mut};
            use $crate::capi::handle::{Mut, Ref};
            use $crate::capi::state::State;

            $crate::capi::declare::calls! {
                CALLS;
                fn $shift[axes]($object: Mut<$raw>, new_origin: $crate::math::Vec3) {
                    State::shift($object, new_origin)?;
                }

                fn $room($object: Ref<$raw>, size: Out<usize>) {
                    size.set(State::room($object));
                }

                fn $save(
                    $object: Ref<$raw>, buffer: Unchecked<*mut c_void>, size: usize,
                    written: Maybe<Out<usize>>,
                ) {
                    // SAFETY: the header asks that the buffer has `size` bytes.
                    let buffer = unsafe { slice_mut(buffer.cast(), size, "buffer") }?;
                    written.set(State::write($object, buffer)?);
                }

                fn $restore(
                    $object: Mut<$raw>, bytes: Unchecked<*const c_void>, size: usize,
                    used: Maybe<Out<usize>>,
                ) {
                    // SAFETY: the header asks that there are `size` bytes.
                    let bytes = unsafe { slice(bytes.cast(), size, "bytes") }?;
                    used.set(State::read($object, bytes)?);
                }

                fn $hash($object: Ref<$raw>, hash: Out<u64>) {
                    hash.set(State::hash($object));
                }
            }
        }
    };
}
pub(super) use state_calls;
