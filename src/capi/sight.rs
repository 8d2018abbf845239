//! What each of many cameras sees.

use core::ffi::c_void;

use super::argument::{Argument, Destination, Maybe, Out, Unchecked, slice, slice_mut};
use super::array::{Items, RawArray};
use super::batch::{AnyBatch, RawBatch};
use super::declare::{calls, constants, layouts, queries, structs};
use super::fault::{ERROR_VALUE, Outcome, at_least, require};
use super::game_axes::{GameAxes, Length};
use super::handle::{Handle, Object, RawMemory, Ref, check_memory, objects, open, with_tail};
use super::mirror::{Mirror, plain};
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::convert::{Conversion, Spatial};
use crate::effect::Sweep;
use crate::math::Rect;
use crate::shot::Shot;
use crate::sight::{self, Index, List, Report, Seen, Sight, Subject, Tally, Watcher};
use crate::status::Status;

constants! { CONSTANTS; MAX_SUBJECTS = Index::MAX_SUBJECTS as u32, MAX_RAYS = sight::MAX_RAYS as u32 }

layouts! {
    LAYOUTS;
    Subject { center, radius, height }
    Seen { subject, distance }
}

structs! {
    STRUCTS;
    RawSight { header: RawHeader, range: f32, limit: u32, nearest_first: u32, rays: u32, min_visible: f32 }
    RawList { first: u32, len: u32, found: u32, status: u32 }
    RawTally { cameras: u32, best: u32, size: f32, status: u32 }
    RawLook {
        header: RawHeader, shots: RawArray, batch: *const RawBatch, inside: RawArray,
        lists: *mut RawList, seen: *mut Seen, boxes: *mut Rect, visible: *mut f32, room: usize,
        tallies: *mut RawTally, scratch: *mut u32, scratch_words: usize, user: *mut c_void,
        walls: Option<unsafe extern "C" fn(*mut c_void, *const Sweep, *mut u32, usize)>,
    }
}

// A status is a `u32` in both, so C's arrays are used in place.
const _: () = {
    use core::mem::offset_of;
    assert!(
        size_of::<List>() == size_of::<RawList>() && size_of::<Tally>() == size_of::<RawTally>()
    );
    assert!(offset_of!(List, status) == offset_of!(RawList, status));
    assert!(offset_of!(Tally, status) == offset_of!(RawTally, status));
};

plain!(Subject);
objects!(RawIndex: Index<'static>);

headed! {
    RawSight = SIGHT {
        range: Sight::default().range,
        limit: Sight::default().limit,
        nearest_first: Sight::default().nearest_first.into(),
        rays: Sight::default().rays,
        min_visible: Sight::default().min_visible,
    }
    RawLook = LOOK {}
}

impl Spatial for RawSight {
    fn convert(&mut self, how: &Conversion) {
        self.range = how.length(self.range);
    }
}

impl Lends for RawSight {
    type View<'a> = Sight;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        let Self { range, limit, nearest_first, rays, min_visible, .. } = self;
        Ok(Sight { range, limit, nearest_first: nearest_first != 0, rays, min_visible })
    }
}

impl Lends for RawLook {
    type View<'a> = Self;

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        let one_form = self.batch.is_null() || self.shots.count == 0;
        require(one_form, ERROR_VALUE, "shots", "left out if there is a batch").map(|()| self)
    }
}

/// The layout of an index, and the offset of its words.
fn layout(subjects: usize) -> Outcome<(core::alloc::Layout, usize)> {
    require(
        subjects <= Index::MAX_SUBJECTS,
        ERROR_VALUE,
        "subjects",
        "at most VIEWRIG_MAX_SUBJECTS",
    )?;
    with_tail::<Index<'static>, u32>(Index::words(subjects), "subjects")
}

/// # Safety
///
/// The array holds this index.
unsafe fn item<T: Mirror + Default>(items: &Items<T>, index: usize, axes: &GameAxes) -> T {
    // SAFETY: the array was checked for this type, and the caller vouches for the index.
    T::import(unsafe { *items.0.at(index) }, "", axes).unwrap_or_default()
}

fn watcher(batch: &dyn AnyBatch, slot: usize) -> Watcher {
    let mut watcher = Watcher::VACANT;
    if let Some(id) = batch.occupant(slot) {
        // The id is that of a live camera.
        let _ = batch.lend(id, &mut |camera| {
            watcher = Shot::from_raw(camera.info().shot, "").map_or(watcher, Watcher::from);
        });
    }
    watcher
}

/// # Safety
///
/// Each pointer of `io` is as the header says, and no two outputs overlap.
unsafe fn look(
    index: &Index<'_>,
    first: usize,
    count: usize,
    io: &RawLook,
    axes: &GameAxes,
) -> Outcome<Status> {
    let end = first.saturating_add(count);
    require(
        u32::try_from(end).is_ok(),
        ERROR_VALUE,
        "count",
        "such that cameras number under 2^32",
    )?;
    // SAFETY: the caller vouches for each pointer with its count, and the arrays hold the range.
    unsafe {
        let shots = Items::<Shot>::checked(&io.shots, "shots")?;
        let inside = Items::<u32>::checked(&io.inside, "inside")?;
        let batch = (!io.batch.is_null()).then(|| open(io.batch, "batch")).transpose()?;
        shots.0.holding(if batch.is_some() { 0 } else { end })?;
        inside.0.holding(if inside.0.count == 0 { 0 } else { end })?;
        let cameras = (first..end).map(|number| {
            let camera =
                batch.map_or_else(|| item(&shots, number, axes).into(), |it| watcher(&*it, number));
            if inside.0.count == 0 { camera } else { camera.inside(item(&inside, number, axes)) }
        });

        at_least(io.scratch_words, Report::words(index.len()), "scratch", "words")?;
        let mut report = Report::new(
            slice_mut(io.lists.cast(), count, "lists")?,
            slice_mut(io.seen, io.room, "seen")?,
            slice_mut(io.scratch, io.scratch_words, "scratch")?,
        )
        .first_camera(first as u32);
        if !io.boxes.is_null() {
            report = report.boxes(slice_mut(io.boxes, io.room, "boxes")?);
        }
        if !io.visible.is_null() {
            report = report.visible(slice_mut(io.visible, io.room, "visible")?);
        }
        if !io.tallies.is_null() {
            report = report.tallies(slice_mut(io.tallies.cast(), index.len(), "tallies")?);
        }
        let mut walls = |rays: &[Sweep], blocked: &mut [bool]| {
            let mut answers = [0; sight::MAX_RAYS];
            let rays: heapless::Vec<_, { sight::MAX_RAYS }> =
                rays.iter().take(sight::MAX_RAYS).map(|ray| axes.export(*ray)).collect();
            io.walls
                .inspect(|walls| walls(io.user, rays.as_ptr(), answers.as_mut_ptr(), rays.len()));
            blocked.iter_mut().zip(answers).for_each(|(blocked, answer)| *blocked = answer != 0);
        };
        let report = if io.walls.is_some() { report.walls(&mut walls) } else { report };
        let status = index.look(cameras, report)?;
        if axes.how().is_some() {
            let used = slice(io.lists, count, "lists")?.last().map_or(0, |it| it.first + it.len);
            for seen in slice_mut(io.seen, used as usize, "seen")? {
                seen.distance = axes.export(Length(seen.distance)).0;
            }
        }
        Ok(status)
    }
}

queries! {
    QUERIES;
    fn viewrig_look_words(subjects: usize) -> usize {
        Report::words(subjects)
    }
}

calls! {
    CALLS;
    fn viewrig_index_memory(subjects: usize, needed: Out<RawMemory>) {
        needed.set(layout(subjects)?.0.into());
    }

    fn viewrig_index_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, config: Grown<RawSight>, subjects: Items<Subject>,
        index: Out<Handle<RawIndex>>,
    ) {
        let count = subjects.0.count;
        let (layout, offset) = layout(count)?;
        check_memory(memory, size, layout)?;
        // SAFETY: the memory has this layout, and lasts as long as the index. The array holds each
        // number under its count.
        index.set(unsafe {
            let words = slice_mut(memory.byte_add(offset).cast(), Index::words(count), "memory")?;
            let subjects = (0..count).map(|number| item(&subjects, number, axes));
            RawIndex::place(memory, 0, Index::new(&config, subjects, words)?)
        });
    }

    fn viewrig_index_look[axes](
        index: Ref<RawIndex>, first: usize, count: usize, io: Grown<RawLook>, status: Maybe<Out<Status>>,
    ) {
        // SAFETY: the header says what the pointers must be.
        status.set(unsafe { look(index, first, count, &io, axes) }?);
    }

    fn viewrig_tallies_merge(into: Unchecked<*mut RawTally>, from: Unchecked<*const RawTally>, count: usize) {
        require(count == 0 || into.cast_const() != from, ERROR_VALUE, "from", "another array than `into`")?;
        // SAFETY: the header asks that each has `count` items, and that they do not overlap.
        let (into, from) = unsafe { (slice_mut::<Tally>(into.cast(), count, "into")?, slice(from.cast(), count, "from")?) };
        into.iter_mut().zip(from).for_each(|(tally, other)| tally.merge(other));
    }
}
