//! Rational B-splines, evaluated by de Boor's algorithm.

use super::precise::{Motion, Point, Points};
use crate::config::{Checked, require};
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;

pub(super) const MAX_DEGREE: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Nurbs<'a> {
    pub degree: usize,
    pub points: Points<'a>,
    /// Empty for all ones.
    pub weights: &'a [f32],
    /// Empty for even spacing.
    pub knots: &'a [f32],
    pub periodic: bool,
}

impl Nurbs<'_> {
    pub fn spans(&self) -> usize {
        self.points.len() - if self.periodic { 0 } else { self.degree }
    }

    /// The parameter at the start of a span.
    pub fn span_start(&self, span: usize) -> f64 {
        self.knot(span + self.degree)
    }

    pub fn check_weights(&self) -> Checked<()> {
        require(self.weights.len() == self.points.len(), "weights", "one for each point")?;
        let usable = self.weights.iter().all(|weight| (1e-6..=1e6).contains(weight));
        require(usable, "weights", "from 1e-6 to 1e6")
    }

    pub fn check_knots(&self) -> Checked<()> {
        let (extra, count) = if self.periodic {
            (1, "one more than the points, on a closed curve")
        } else {
            (self.degree + 1, "as many as the points, plus the degree, plus one")
        };
        require(self.knots.len() == self.points.len() + extra, "knots", count)?;
        let finite = self.knots.iter().all(|knot| knot.abs() <= MAX_COORDINATE);
        require(finite, "knots", "finite and within ±1e6")?;
        require(
            self.knots.iter().zip(self.knots.iter().skip(1)).all(|(a, b)| a <= b),
            "knots",
            "in rising order",
        )?;

        let (start, end) = (self.span_start(0), self.span_start(self.spans()));
        require(start < end, "knots", "spread over a range")?;
        let breaks = |first: usize| {
            let knot = self.knot(first);
            knot == self.knot(first + self.degree) && (self.periodic || start < knot && knot < end)
        };
        let whole = !(0..self.points.len()).any(breaks);
        require(whole, "knots", "repeated no more times than the degree, but at open ends")
    }

    /// The curve at `fraction` of the way through a span that is not empty.
    pub fn motion(&self, span: usize, fraction: f64) -> Motion {
        let (start, end) = (self.span_start(span), self.span_start(span + 1));
        let u = start + (end - start) * fraction;
        let mut row = [(Point::default(), 0.0); MAX_DEGREE + 1];
        for (offset, place) in row.iter_mut().enumerate().take(self.degree + 1) {
            *place = self.weighted(span + offset);
        }

        let mut slope = row[0];
        for level in 1..=self.degree.min(MAX_DEGREE) {
            slope = (row[1].0 - row[0].0, row[1].1 - row[0].1);
            for index in 0..(self.degree + 1 - level).min(MAX_DEGREE) {
                let low = self.knot(span + index + level);
                let share = (u - low) / (self.knot(span + index + self.degree + 1) - low);
                let ((a, a_weight), (b, b_weight)) = (row[index], row[index + 1]);
                row[index] = (a + (b - a) * share, a_weight + (b_weight - a_weight) * share);
            }
        }
        let (sum, weight) = row[0];
        let point = sum * (1.0 / weight);
        Motion { point, velocity: (slope.0 - point * slope.1) * (self.degree as f64 / weight) }
    }

    /// A control point times its weight, and the weight. The index wraps.
    fn weighted(&self, index: usize) -> (Point, f64) {
        let index = index.checked_rem(self.points.len()).unwrap_or(0);
        let weight = f64::from(self.weights.get(index).copied().unwrap_or(1.0));
        (Point::from(self.points.at(index)) * weight, weight)
    }

    /// A knot of the full vector. A periodic curve repeats its spacing to both sides.
    fn knot(&self, index: usize) -> f64 {
        let spans = self.spans().max(1);
        let given = |index: usize| self.knots.get(index).map(|knot| f64::from(knot.flush()));
        if !self.periodic {
            let even = index.saturating_sub(self.degree).min(spans) as f64 / spans as f64;
            return given(index).unwrap_or(even);
        }
        let knot = |index: usize| given(index).unwrap_or(index as f64 / spans as f64);
        let shifted = index + spans - self.degree;
        knot(shifted % spans) + ((shifted / spans) as f64 - 1.0) * (knot(spans) - knot(0))
    }
}
