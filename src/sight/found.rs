//! All that one camera has in view, before its list is cut to size.

use super::columns::{numbers, padded, take};
use crate::lane::Lane;
use crate::math::{Rect, vec2};

pub(super) const COLUMNS: usize = 8;

/// The first `count` items of each column. All but `subjects` hold the bits of an `f32`.
pub(super) struct Found<'a> {
    pub count: usize,
    pub subjects: &'a mut [u32],
    pub distances: &'a mut [u32],
    /// Left, bottom, right and top.
    pub edges: [&'a mut [u32]; 4],
    /// The depth of each subject's nearest point.
    pub fronts: &'a mut [u32],
    pub visible: &'a mut [u32],
}

impl<'a> Found<'a> {
    pub fn new(mut scratch: &'a mut [u32], subjects: usize) -> Self {
        let mut column = || take(&mut scratch, padded(subjects));
        Self {
            count: 0,
            subjects: column(),
            distances: column(),
            edges: [column(), column(), column(), column()],
            fronts: column(),
            visible: column(),
        }
    }

    #[inline(always)]
    pub fn boxes<L: Lane>(&self, first: usize) -> Rect<L> {
        let edge = |side: usize| numbers(self.edges[side], first);
        Rect::new(vec2(edge(0), edge(1)), vec2(edge(2), edge(3)))
    }
}
