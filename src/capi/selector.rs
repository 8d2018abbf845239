//! The selector, in the caller's memory.

use core::ffi::c_void;

use super::argument::{Argument, Destination, In, Maybe, Out, Unchecked, slice};
use super::array::ItemsMut;
use super::declare::{calls, structs};
use super::fault::{ERROR_VALUE, Outcome, require};
use super::handle::{Handle, Mut, Object, RawMemory, Ref, check_memory, with_tail};
use super::mirror::plain;
use super::sized::{Grown, Lends, RawHeader, headed};
use crate::batch::CameraId;
use crate::select::{Candidate, PlayerState, Rule, Selector};

structs! {
    STRUCTS;
    RawRule {
        header: RawHeader, camera: u64, priority: i32, when: u32, unless: u32, overlay: u32,
        allow: *const u64, allow_count: usize, ignore: *const u64, ignore_count: usize,
    }
    RawChoice { camera: u64, weight: f32, overlay: u32 }
}

plain!(RawChoice);
headed! { RawRule = RULE {} }

impl Lends for RawRule {
    type View<'a> = (CameraId, Rule<'a>);

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for each pointer, with its count, and any bits make an id.
        let (allow, ignore) = unsafe {
            let allow = slice(self.allow.cast(), self.allow_count, "allow")?;
            (allow, slice(self.ignore.cast(), self.ignore_count, "ignore")?)
        };
        let rule = Rule::default()
            .priority(self.priority)
            .when(PlayerState(self.when))
            .unless(PlayerState(self.unless))
            .overlay(self.overlay != 0)
            .allow((!self.allow.is_null()).then_some(allow))
            .ignore(ignore);
        Ok((CameraId::from_bits(self.camera), rule))
    }
}

/// A selector with its storage in line, so that a copy of its bytes is a checkpoint.
#[repr(C)]
pub struct Places<S: ?Sized = [Candidate]> {
    used: usize,
    storage: S,
}

impl Places {
    pub fn with<T>(&mut self, call: impl FnOnce(&mut Selector<&mut [Candidate]>) -> T) -> T {
        let mut selector = Selector::new(&mut self.storage);
        selector.len = self.used;
        let result = call(&mut selector);
        self.used = selector.len;
        result
    }
}

type Empty = Places<[Candidate; 0]>;

/// Its kind is its capacity.
#[repr(C)]
pub struct RawSelector([u8; 0]);

impl Object for RawSelector {
    const NAME: &'static str = "selector";
    const MOVABLE: bool = true;
    type Body = Places;

    fn body(object: *mut Self, capacity: u32) -> Outcome<*mut Places> {
        let start = super::handle::body_of::<Empty>(object).cast::<Candidate>();
        Ok(core::ptr::slice_from_raw_parts_mut(start, capacity as usize) as *mut Places)
    }
}

fn layout(capacity: usize) -> Outcome<(core::alloc::Layout, usize)> {
    // The candidates then start where the empty body ends.
    const { assert!(size_of::<Empty>() == core::mem::offset_of!(Empty, storage)) };
    require(capacity <= 65_536, ERROR_VALUE, "capacity", "at most 65,536")?;
    with_tail::<Empty, Candidate>(capacity, "capacity")
}

calls! {
    CALLS;
    fn viewrig_selector_memory(capacity: usize, needed: Out<RawMemory>) {
        needed.set(layout(capacity)?.0.into());
    }

    fn viewrig_selector_init(
        memory: Unchecked<*mut c_void>, size: usize, capacity: usize,
        selector: Out<Handle<RawSelector>>,
    ) {
        let (layout, offset) = layout(capacity)?;
        check_memory(memory, size, layout)?;
        // SAFETY: the memory has the layout of a selector and its candidates.
        selector.set(unsafe {
            let first = memory.byte_add(offset).cast::<Candidate>();
            (0..capacity).for_each(|index| first.add(index).write(Candidate::EMPTY));
            RawSelector::place(memory, capacity as u32, Empty { used: 0, storage: [] })
        });
    }

    fn viewrig_selector_submit(selector: Mut<RawSelector>, camera: CameraId, weight: Maybe<In<f32>>) {
        selector.with(|selector| selector.submit(camera, weight))?;
    }

    fn viewrig_selector_select(
        selector: Mut<RawSelector>, state: PlayerState, rules: Unchecked<*const *const RawRule>,
        count: usize,
    ) {
        // SAFETY: the header asks for `count` pointers to rules.
        let rules = unsafe { slice(rules, count, "rules") }?.iter();
        // SAFETY: as above.
        let rules = rules.map(|rule| unsafe { Grown::<RawRule>::checked(rule, "rules") });
        rules.clone().try_for_each(|rule| rule.map(drop))?;
        let rule_of = |camera| rules.clone().flatten().find(|(own, _)| *own == camera);
        selector.with(|it| it.select(state, |camera| rule_of(camera).map_or_else(Rule::default, |it| it.1)));
    }

    fn viewrig_selector_chosen(
        selector: Ref<RawSelector>, choices: Maybe<ItemsMut<RawChoice>>, count: Out<usize>,
    ) {
        let chosen = selector.storage.iter().take(selector.used).filter(|one| one.chosen.is_some());
        let all = chosen.clone().map(|one| RawChoice {
            camera: one.camera().to_bits(),
            weight: one.weight(),
            overlay: one.is_overlay().into(),
        });
        choices.map_or(Ok(()), |choices| choices.fill(chosen.clone().count(), all))?;
        count.set(chosen.count());
    }

    fn viewrig_selector_remove(selector: Mut<RawSelector>, camera: CameraId) {
        selector.with(|selector| selector.remove(camera));
    }
}
