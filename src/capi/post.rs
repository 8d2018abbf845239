//! The post-processing settings of a director's cameras, by their names.

use super::argument::{Destination, Out, Text, Unchecked, slice, slice_mut};
use super::declare::{calls, constants};
use super::fault::at_least;
use super::handle::{Mut, Ref};
use super::level::RawDirector;
use crate::director;

constants! { CONSTANTS; MAX_POST_NUMBERS = director::MAX_POST_NUMBERS as u32 }

calls! {
    CALLS;
    fn viewrig_director_set_post(
        director: Mut<RawDirector>, camera: Text, name: Text, numbers: Unchecked<*const f32>,
        count: usize,
    ) {
        // SAFETY: the header asks that there are `count` numbers.
        director.set_post_value(camera, name, unsafe { slice(numbers, count, "numbers") }?)?;
    }

    fn viewrig_director_post(
        director: Ref<RawDirector>, camera: Text, name: Text, numbers: Unchecked<*mut f32>,
        size: usize, count: Out<usize>,
    ) {
        // SAFETY: the header asks that there is room for `size` numbers.
        let places = unsafe { slice_mut(numbers, size, "numbers") }?;
        let own = director.camera(camera)?.post_value(name).unwrap_or_default();
        at_least(size, own.len(), "numbers", "items")?;
        places.iter_mut().zip(own).for_each(|(place, number)| *place = *number);
        count.set(own.len());
    }

    fn viewrig_director_blend_post(
        director: Ref<RawDirector>, name: Text, numbers: Unchecked<*mut f32>, count: usize,
    ) {
        // SAFETY: the header asks that there are `count` numbers.
        director.blend_post_value(name, unsafe { slice_mut(numbers, count, "numbers") }?);
    }
}
