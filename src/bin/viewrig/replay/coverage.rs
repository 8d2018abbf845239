//! Where on the ground the walkers spent their time, and how many cameras covered them there.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// The most cells along a side of the crowd, and the least side of a cell, in metres.
const MAX_CELLS: f64 = 128.0;
const MIN_CELL: f64 = 0.5;

pub struct Coverage {
    cell: f64,
    /// By X and Z: the walker frames that no camera, one, and several cover.
    cells: BTreeMap<[i64; 2], [u64; 3]>,
}

impl Coverage {
    /// For a crowd that is so many metres across.
    pub fn new(width: f64) -> Self {
        Self {
            cell: (width / MAX_CELLS / MIN_CELL).ceil().max(1.0) * MIN_CELL,
            cells: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, [x, _, z]: [f64; 3], cameras: u32) {
        let place = [x, z].map(|part| (part / self.cell).floor() as i64);
        self.cells.entry(place).or_default()[cameras.min(2) as usize] += 1;
    }

    pub(super) fn to_json(&self) -> Value {
        json!({ "cell": self.cell, "cells": self.cells.iter().collect::<Vec<_>>() })
    }
}
