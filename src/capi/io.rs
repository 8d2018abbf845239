//! The inputs and outputs of a batch, in the engine's own memory.
//!
//! The form is chosen for each block, by a branch that is always predicted, so that one copy of a
//! rig's step serves them all.

use core::any::Any;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, offset_of};
use core::ops::Range;

use super::argument::{Argument, Maybe, check_pointer, slice};
use super::array::{ItemsMut, RawArray, RawArrayMut, Strided};
use super::declare::structs;
use super::fault::{ERROR_VALUE, Outcome, at_least, require};
use super::game_axes::GameAxes;
use super::inputs::{MAX_WORDS, REVISION, check_size, ends_with_slacks, resting, word, words_in};
use super::mirror::Mirror;
use super::sized::{Lends, RawHeader, headed};
use crate::batch::{Inputs, Outputs};
use crate::convert::{Conversion, Spatial};
use crate::lane::{Bits, Lane, Mask, Record};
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
        revision_2: usize,
    }
}

headed! { RawBatchIo = BATCH_IO {} }

/// The size of that struct in each revision of the inputs. An array does not say how long its
/// items are, so the struct grows whenever an input does, and its size tells.
const IO_SIZES: [usize; REVISION] = [offset_of!(RawBatchIo, revision_2), size_of::<RawBatchIo>()];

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
            Ok(Io {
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
        let structs = Strided::new(self.inputs, 4 * words, 4, "inputs")?;
        let columns = match self.input_columns {
            Some(columns) => columns.holding(words, slots.end)?,
            None => structs.holding(slots.end).map(|_| core::ptr::null())?,
        };
        let (structs, slots) = (structs.from(slots.start), slots.clone());
        Ok(Source { axes: self.axes, structs, columns, words, slots, input: PhantomData })
    }

    /// The outputs of `slots`, with the first at index 0.
    pub fn drain(&self, slots: &Range<usize>) -> Outcome<Drain> {
        let cut = |array: Option<Strided>| -> Outcome<_> {
            array.map(|array| Ok(array.holding(slots.end)?.from(slots.start))).transpose()
        };
        let columns = self.pose_columns.map(|columns| columns.holding(7, slots.end)).transpose()?;
        Ok(Drain {
            axes: self.axes,
            poses: cut(self.poses)?,
            // SAFETY: there are seven, which C gave as pointers to write through.
            columns: columns.map(|columns| unsafe { columns.cast::<[*mut f32; 7]>().read() }),
            shots: cut(self.shots)?,
            statuses: cut(self.statuses)?,
            slots: slots.clone(),
        })
    }
}

/// The lanes in use. Unlike `len`, this folds to a constant for a whole block.
#[inline(always)]
fn lanes(slots: &Range<usize>) -> usize {
    slots.end.wrapping_sub(slots.start)
}

type Row<L> = [MaybeUninit<L>; 4];

pub struct Source<I> {
    axes: GameAxes,
    structs: Strided,
    /// Null for structs.
    columns: *const *const f32,
    /// In each input that C has.
    words: usize,
    slots: Range<usize>,
    input: PhantomData<I>,
}

impl<I: Input> Source<I> {
    /// Up to four words of each struct, from word `first` on. The rest are zeros.
    #[inline(always)]
    fn row<L: Lane>(&self, slots: &Range<usize>, first: usize, words: usize) -> Row<L> {
        let structs = self.structs.from(slots.start);
        L::from_rows(|lane| {
            let mut row = [0.0; 4];
            if lane < lanes(slots) {
                // SAFETY: a batch asks only for slots under `count`, which have these words.
                unsafe { structs.at::<f32>(lane).add(first).copy_to(row.as_mut_ptr(), words) };
            }
            row
        })
        .map(MaybeUninit::new)
    }

    /// Packs the shorter inputs of an earlier revision.
    #[inline(never)]
    fn read_earlier<L: Lane, P: Record<L>>(&self, slots: &Range<usize>, packed: &mut P) {
        let mut words = resting::<I>(&self.axes).into_iter().enumerate();
        *packed = P::from_words(&mut || {
            let (index, rest) = words.next().unwrap_or_default();
            let given = match (index < self.words, self.columns.is_null()) {
                (false, _) => return Record::splat(rest),
                (true, false) => self.column::<L>(slots, index),
                // SAFETY: a row is always written whole.
                (true, true) => unsafe { self.row::<L>(slots, index, 1)[0].assume_init() },
            };
            word::<I, L>(index, given).to_bits()
        });
    }

    #[inline(always)]
    fn column<L: Lane>(&self, slots: &Range<usize>, word: usize) -> L {
        // SAFETY: there is a column for each word, and a batch asks only for slots under `count`.
        unsafe {
            let values = self.columns.add(word).read().add(self.slots.start + slots.start);
            L::from_fn(|lane| if lane < lanes(slots) { values.add(lane).read() } else { 0.0 })
        }
    }
}

impl<I: Input> crate::batch::Sealed for Source<I> {}

impl<I: Input> Inputs<I> for Source<I> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = I>>(&self, slots: Range<usize>, packed: &mut P) {
        self.read_as_given(slots, packed);
        if let Some(how) = self.axes.how() {
            import::<I::Packed<L>>(packed, how);
        }
    }
}

/// A batch packs its inputs as a `T`, but cannot say so.
#[inline(never)]
fn import<T: Spatial + 'static>(packed: &mut impl Any, how: &Conversion) {
    (packed as &mut dyn Any).downcast_mut::<T>().into_iter().for_each(|it| it.convert(how));
}

impl<I: Input> Source<I> {
    #[inline(always)]
    fn read_as_given<L: Lane, P: Record<L>>(&self, slots: Range<usize>, packed: &mut P) {
        if const { ends_with_slacks::<I>() } && self.has_no_slacks::<L>(&slots) {
            return self.read_first(const { words_in::<I>(1) }, slots, packed);
        }
        if const { words_in::<I>(1) < I::WORDS } && self.words < I::WORDS {
            return self.read_earlier(&slots, packed);
        }
        self.read_first(I::WORDS, slots, packed);
    }

    /// Slacks are a quarter of a dynamic camera's input, and rare. Their count is its last word.
    #[inline(always)]
    fn has_no_slacks<L: Lane>(&self, slots: &Range<usize>) -> bool {
        let count: L = match (self.words < I::WORDS, self.columns.is_null()) {
            (true, _) => return self.words == const { words_in::<I>(1) },
            (false, false) => self.column(slots, I::WORDS - 1),
            // SAFETY: a row is always written whole.
            (false, true) => unsafe { self.row(slots, I::WORDS - 1, 1)[0].assume_init() },
        };
        count.to_bits().is(0).all()
    }

    /// Packs `count` words of each input, and zeros for the rest.
    #[inline(always)]
    fn read_first<L: Lane, P: Record<L>>(&self, count: usize, slots: Range<usize>, packed: &mut P) {
        if !self.columns.is_null() {
            let mut words = 0..count;
            *packed = P::from_words(&mut || match words.next() {
                Some(index) => word::<I, L>(index, self.column::<L>(&slots, index)).to_bits(),
                None => Record::ZEROED,
            });
            return;
        }
        let mut buffer = [const { MaybeUninit::<L>::uninit() }; MAX_WORDS];
        let mut rows = buffer.as_chunks_mut::<4>().0.iter_mut();
        for (index, row) in (0..count / 4).zip(&mut rows) {
            *row = self.row(&slots, 4 * index, 4);
        }
        // The last row is apart, so that each copy has a constant length.
        if let (Some(row), words @ 1..) = (rows.next(), count % 4) {
            *row = self.row(&slots, count - words, words);
        }
        let mut words = buffer.iter().take(count).enumerate();
        *packed = P::from_words(&mut || match words.next() {
            // SAFETY: the first `count` were written.
            Some((index, given)) => word::<I, L>(index, unsafe { given.assume_init() }).to_bits(),
            None => Record::ZEROED,
        });
    }
}

pub struct Drain {
    axes: GameAxes,
    poses: Option<Strided>,
    columns: Option<[*mut f32; 7]>,
    shots: Option<Strided>,
    statuses: Option<Strided>,
    slots: Range<usize>,
}

const SHOT_WORDS: usize = size_of::<<Shot as Mirror>::Raw>() / 4;

impl Drain {
    /// Writes all but the shots.
    #[inline(always)]
    fn write_poses<L: Lane>(&self, slots: &Range<usize>, pose: [L; 7], status: Status<L>) {
        let [x, y, z, i, j, k, w] = pose;
        let used = lanes(slots).min(L::WIDTH);
        // SAFETY: a batch writes only slots under `count`, which each array was checked to hold.
        unsafe {
            if let Some(poses) = self.poses {
                // Stores go faster in the order of their addresses, so each pose is written whole.
                let (poses, mut fronts) = (poses.from(slots.start), [[0.0; 4]; 16]);
                L::to_rows([x, y, z, i], |lane, row| fronts[lane % 16] = row);
                L::to_rows([i, j, k, w], |lane, back| {
                    if lane < used {
                        poses.at::<[f32; 4]>(lane).write(fronts[lane % 16]);
                        poses.at::<f32>(lane).add(3).cast::<[f32; 4]>().write(back);
                    }
                });
            }
            if let Some(columns) = &self.columns {
                for (column, values) in columns.iter().zip(pose) {
                    let column = column.add(self.slots.start + slots.start);
                    (0..used).for_each(|lane| column.add(lane).write(values.lane(lane)));
                }
            }
            if let Some(statuses) = self.statuses {
                let statuses = statuses.from(slots.start);
                (0..used).for_each(|lane| statuses.at::<u32>(lane).write(status.lane(lane).bits()));
            }
        }
    }

    /// Out of line, so that a native step pays one branch for it.
    #[inline(never)]
    fn write_exported_poses<L: Lane>(
        &self,
        slots: &Range<usize>,
        pose: Pose<L>,
        status: Status<L>,
    ) {
        let Pose { position: p, rotation: q } =
            self.axes.back().map_or(pose, |how| how.value(pose));
        self.write_poses(slots, [p.x, p.y, p.z, q.x, q.y, q.z, q.w], status);
    }

    #[inline(never)]
    fn write_exported_shots<L: Lane>(
        &self,
        slots: Range<usize>,
        mut shot: Shot<L>,
        how: &Conversion,
        status: Status<L>,
    ) {
        shot.convert(how);
        self.write_shots(slots, &words_of(&shot), status);
    }

    /// Kept out of the loop, so that a step for poses alone never touches the rest of a shot.
    #[inline(never)]
    fn write_shots<L: Lane>(&self, slots: Range<usize>, shot: &[L; SHOT_WORDS], status: Status<L>) {
        let [x, y, z, i, j, k, w, ..] = *shot;
        self.write_poses(&slots, [x, y, z, i, j, k, w], status);
        let Some(shots) = self.shots.map(|shots| shots.from(slots.start)) else { return };
        for row in 0..SHOT_WORDS.div_ceil(4) {
            // The last row overlaps the one before, so as to end with the struct.
            let first = (4 * row).min(SHOT_WORDS - 4);
            let Some(&words) = shot.get(first..).and_then(<[L]>::first_chunk) else { return };
            L::to_rows(words, |lane, row| {
                if lane < lanes(&slots) {
                    // SAFETY: as for the poses, and the row is within a shot.
                    unsafe { shots.at::<f32>(lane).add(first).cast::<[f32; 4]>().write(row) };
                }
            });
        }
    }
}

impl crate::batch::Sealed for Drain {}

impl Outputs for Drain {
    #[inline(always)]
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
        let Pose { position: p, rotation: q } = shot.pose;
        match (self.shots, self.axes.back()) {
            (None, None) => self.write_poses(&slots, [p.x, p.y, p.z, q.x, q.y, q.z, q.w], status),
            (None, Some(_)) => self.write_exported_poses(&slots, shot.pose, status),
            (Some(_), None) => self.write_shots(slots, &words_of(shot), status),
            (Some(_), Some(how)) => self.write_exported_shots(slots, *shot, how, status),
        }
    }
}

#[inline(always)]
fn words_of<L: Lane>(shot: &Shot<L>) -> [L; SHOT_WORDS] {
    let mut words = [L::ZERO; SHOT_WORDS];
    let mut places = words.iter_mut();
    shot.words(&mut |word| places.next().map_or((), |place| *place = L::from_bits(word)));
    words
}
