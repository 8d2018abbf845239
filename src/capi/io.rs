//! The inputs and outputs of a batch, in the engine's own memory.
//!
//! The form is chosen for each block, by a branch that is always predicted, so that one copy of a
//! rig's step serves them all.

use core::any::TypeId;
use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::offset_of;
use core::ops::Range;

use super::answers::{Answers, Cast};
use super::argument::{Argument, Maybe, check_pointer, slice};
use super::array::{ItemsMut, RawArray, RawArrayMut, Strided};
use super::declare::structs;
use super::drain::Drain;
use super::fault::{ERROR_VALUE, Outcome, at_least, require};
use super::game_axes::GameAxes;
use super::handle::Ref;
use super::inputs::{REVISION, check_size, words_in};
use super::mirror::Mirror;
use super::sized::{Lends, RawHeader, headed};
use super::source::Source;
use super::worlds::{RawFloatingOrigin, RawOrigin};
use crate::effect::{Chain, Sweep};
use crate::interpolate::Origin;
use crate::lane::Native;
use crate::math::Vec3;
use crate::rig::input::Input;
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

structs! {
    STRUCTS;
    RawColumns { data: *const *const f32, columns: usize, count: usize }
    RawColumnsMut { data: *const *mut f32, columns: usize, count: usize }
    RawBatchIo {
        header: RawHeader, inputs: RawArray, input_columns: RawColumns, poses: RawArrayMut,
        pose_columns: RawColumnsMut, shots: RawArrayMut, statuses: RawArrayMut,
        origin: *const RawFloatingOrigin, user: *mut c_void, cast: Cast, anchors: RawArray,
        hits: RawArray, sweeps: RawArrayMut,
    }
}

headed! { RawBatchIo = BATCH_IO {} }

/// The size of that struct in each revision of the inputs. An array does not say how long its
/// items are, so the struct grows whenever an input does, and its size tells.
const IO_SIZES: [usize; REVISION] = [offset_of!(RawBatchIo, origin), size_of::<RawBatchIo>()];

/// Columns that are not null or misaligned.
#[derive(Clone, Copy)]
struct Columns<'a> {
    columns: &'a [*const f32],
    count: usize,
    name: &'static str,
}

impl Columns<'_> {
    /// # Safety
    ///
    /// As for [`Argument::checked`].
    #[inline]
    unsafe fn new(raw: RawColumns, name: &'static str) -> Outcome<Option<Self>> {
        // SAFETY: the caller vouches for the list.
        let columns = unsafe { slice(raw.data, raw.columns, name) }?;
        columns.iter().try_for_each(|&column| check_pointer(column, name))?;
        Ok((!raw.data.is_null()).then_some(Self { columns, count: raw.count, name }))
    }

    #[inline]
    fn holding(self, columns: usize, count: usize) -> Outcome<*const *const f32> {
        at_least(self.columns.len(), columns, self.name, "columns")?;
        require(
            self.columns.len() == columns,
            ERROR_VALUE,
            self.name,
            "one column for each number",
        )?;
        at_least(self.count, count, self.name, "items").map(|()| self.columns.as_ptr())
    }
}

/// What was checked without knowing the rig.
pub struct Io<'a> {
    axes: GameAxes,
    inputs: RawArray,
    /// Of the inputs that the program was compiled with.
    revision: usize,
    input_columns: Option<Columns<'a>>,
    poses: Option<Strided>,
    pose_columns: Option<Columns<'a>>,
    shots: Option<Strided>,
    statuses: Option<Strided>,
    /// If there is one, the inputs are positions in its world.
    origin: Option<&'a Origin>,
    pub answers: Answers,
}

/// # Safety
///
/// As for [`Argument::checked`].
#[inline]
unsafe fn optional<T: Mirror>(raw: &RawArrayMut, name: &'static str) -> Outcome<Option<Strided>> {
    // SAFETY: the contract is the same.
    Ok(unsafe { Maybe::<ItemsMut<T>>::checked(raw, name) }?.map(|items| items.0))
}

impl Lends for RawBatchIo {
    type View<'a> = Io<'a>;

    #[inline]
    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the contract is the same.
        unsafe { self.view_in(&GameAxes::NATIVE) }
    }

    #[inline]
    unsafe fn view_in<'a>(self, axes: &GameAxes) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count.
        unsafe {
            let one_form = self.inputs.data.is_null() || self.input_columns.data.is_null();
            require(one_form, ERROR_VALUE, "inputs", "null if there are `input_columns`")?;
            let RawColumnsMut { data, columns, count } = self.pose_columns;
            let pose_columns = RawColumns { data: data.cast(), columns, count };
            let given = |RawArray { data, count, stride }| RawArrayMut {
                data: data.cast_mut(),
                count,
                stride,
            };
            let origin = Maybe::<Ref<RawFloatingOrigin>>::checked(&self.origin, "origin")?;
            Ok(Io {
                // It lives as long as the call, not as this copy of the pointer.
                origin: origin.map(|origin| &*core::ptr::from_ref(origin)),
                answers: Answers {
                    axes: *axes,
                    first: 0,
                    user: self.user,
                    cast: self.cast,
                    anchors: optional::<Vec3>(&given(self.anchors), "anchors")?,
                    hits: optional::<f32>(&given(self.hits), "hits")?,
                    sweeps: optional::<Sweep>(&self.sweeps, "sweeps")?,
                },
                axes: *axes,
                inputs: self.inputs,
                revision: IO_SIZES
                    .iter()
                    .filter(|size| **size <= self.header.size as usize)
                    .count()
                    .max(1),
                input_columns: Columns::new(self.input_columns, "input_columns")?,
                poses: optional::<Pose>(&self.poses, "poses")?,
                pose_columns: Columns::new(pose_columns, "pose_columns")?,
                shots: optional::<Shot>(&self.shots, "shots")?,
                statuses: optional::<Status>(&self.statuses, "statuses")?,
            })
        }
    }
}

impl Io<'_> {
    /// The inputs of `slots`, with the first at index 0.
    #[inline]
    pub fn source<I: Input>(&self, slots: &Range<usize>) -> Outcome<Source<I>> {
        // Columns say for themselves how long an input is.
        let counted = self.input_columns.map(|columns| columns.columns.len());
        let counted = counted.filter(|&words| check_size::<I>(4 * words).is_ok());
        let words = counted.unwrap_or(words_in::<I>(self.revision));
        let takes_it = TypeId::of::<I>() == TypeId::of::<Vec3>() && self.input_columns.is_none();
        let requirement = "null, unless the rig takes a position and there are `inputs`";
        require(self.origin.is_none() || takes_it, ERROR_VALUE, "origin", requirement)?;
        let (size, align) = match self.origin {
            Some(_) => (size_of::<RawOrigin>(), align_of::<RawOrigin>()),
            None => (4 * words, 4),
        };
        let structs = Strided::new(self.inputs, size, align, "inputs")?;
        let columns = match self.input_columns {
            Some(columns) => columns.holding(words, slots.end)?,
            None => structs.holding(slots.end).map(|_| core::ptr::null())?,
        };
        let (structs, slots) = (structs.from(slots.start), slots.clone());
        Ok(Source {
            axes: self.axes,
            origin: self.origin.copied(),
            structs,
            columns,
            words,
            slots,
            input: PhantomData,
        })
    }

    /// The outputs of `slots`, with the first at index 0.
    pub fn drain<'a, 'b>(
        &self,
        slots: &Range<usize>,
        chain: Option<&'a mut Chain<'b, Native>>,
    ) -> Outcome<Drain<'a, 'b>> {
        let cut = |array| Strided::cut(array, slots);
        let columns = self.pose_columns.map(|columns| columns.holding(7, slots.end)).transpose()?;
        Ok(Drain {
            axes: self.axes,
            chain,
            poses: cut(self.poses)?,
            // SAFETY: there are seven, which C gave as pointers to write through.
            columns: columns.map(|columns| unsafe { columns.cast::<[*mut f32; 7]>().read() }),
            shots: cut(self.shots)?,
            statuses: cut(self.statuses)?,
            slots: slots.clone(),
        })
    }
}
