//! A time series: the numbers of one camera, actor or shape on each frame.

use std::{array, iter};

use serde_json::{Value, json};

use super::column::Column;

/// `N` numbers for each frame that the thing is in.
pub struct Series<const N: usize> {
    /// A number is multiplied by its column's scale, and then rounded.
    scales: &'static [f64; N],
    first: u64,
    end: u64,
    present: Column,
    columns: [Column; N],
}

impl<const N: usize> Series<N> {
    pub fn new(scales: &'static [f64; N]) -> Self {
        let columns = array::from_fn(|_| Column::default());
        Self { scales, first: 0, end: 0, present: Column::default(), columns }
    }

    /// The frame after its last.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Does nothing if `frame` is not after the last one that was put.
    pub fn put(&mut self, frame: u64, numbers: [f64; N]) {
        if self.end == 0 {
            (self.first, self.end) = (frame, frame);
        }
        let Some(gap) = frame.checked_sub(self.end) else { return };
        if gap > 0 {
            self.present.push(0);
            self.present.hold(gap - 1);
        }
        self.present.push(1);
        for ((column, number), scale) in self.columns.iter_mut().zip(numbers).zip(self.scales) {
            column.hold(gap);
            column.push((number * scale).round() as i64);
        }
        self.end = frame + 1;
    }

    /// The length of its text so far.
    pub fn bytes(&self) -> usize {
        iter::once(&self.present).chain(&self.columns).map(|column| column.text().len()).sum()
    }

    pub fn to_json(&self) -> Value {
        let columns: Vec<&str> =
            iter::once(&self.present).chain(&self.columns).map(Column::text).collect();
        json!([self.first, self.end, columns.join(" ")])
    }
}
