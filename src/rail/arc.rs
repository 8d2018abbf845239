//! Walking a curve by arc length.

use super::curve::Curve;
use super::precise::Motion;

impl Curve<'_> {
    /// The arc length, in metres.
    pub fn length(&self) -> f32 {
        Walker::total(self) as f32
    }
}

/// A place on a curve, which only moves forward. It stands on a piece of a span that is short
/// enough for quadrature to measure.
pub(super) struct Walker<'a> {
    curve: &'a Curve<'a>,
    span: usize,
    from: f64,
    to: f64,
    /// The length before the piece, and of it.
    passed: f64,
    piece: f64,
}

impl<'a> Walker<'a> {
    pub fn new(curve: &'a Curve<'a>) -> Self {
        let span = (0..curve.spans()).find(|&span| !curve.is_empty_span(span)).unwrap_or(0);
        Self { curve, span, from: 0.0, to: 0.0, passed: 0.0, piece: 0.0 }
    }

    pub fn total(curve: &'a Curve<'a>) -> f64 {
        let mut walker = Self::new(curve);
        while walker.next_piece() {}
        walker.passed + walker.piece
    }

    /// The curve at `distance` from its start, which is no less than the last one asked for.
    pub fn advance_to(&mut self, distance: f64) -> Motion {
        while self.passed + self.piece <= distance && self.next_piece() {}
        let wanted = distance - self.passed;
        if wanted >= self.piece {
            return self.curve.motion(self.span, self.to);
        }
        // Newton's method, which falls back on halving where the curve stands still.
        let (mut low, mut high) = (self.from, self.to);
        let mut fraction = low + (high - low) * (wanted / self.piece);
        for _ in 0..40 {
            let excess = self.length(self.from, fraction) - wanted;
            if excess.abs() <= self.piece * 1e-9 {
                break;
            }
            *if excess > 0.0 { &mut high } else { &mut low } = fraction;
            let next = fraction - excess / self.speed(fraction);
            fraction = if low < next && next < high { next } else { (low + high) * 0.5 };
        }
        self.curve.motion(self.span, fraction)
    }

    /// Moves to the next piece, if there is one.
    fn next_piece(&mut self) -> bool {
        let mut width = (self.to - self.from) * 2.0;
        if self.to >= 1.0 {
            let mut spans = self.span + 1..self.curve.spans();
            let Some(span) = spans.find(|&span| !self.curve.is_empty_span(span)) else {
                return false;
            };
            (self.span, self.to) = (span, 0.0);
        }
        if self.to == 0.0 || width > 0.25 {
            width = 0.25;
        }
        (self.from, self.passed) = (self.to, self.passed + self.piece);
        loop {
            self.to = if self.from + width < 1.0 { self.from + width } else { 1.0 };
            self.piece = self.length(self.from, self.to);
            if width < 1e-13 || self.is_measured() {
                return true;
            }
            width *= 0.5;
        }
    }

    /// Whether halving the piece agrees, and the samples missed no dash between its ends.
    fn is_measured(&self) -> bool {
        let middle = (self.from + self.to) * 0.5;
        let halves = self.length(self.from, middle) + self.length(middle, self.to);
        let point = |fraction: f64| self.curve.motion(self.span, fraction).point;
        let (start, end) = (point(self.from), point(self.to));
        let tolerance = self.piece * 1e-7 + start.length() * 1e-9 + 1e-12;
        (halves - self.piece).abs() <= tolerance && (end - start).length() <= self.piece + tolerance
    }

    /// Three-point Gauss-Legendre quadrature.
    fn length(&self, from: f64, to: f64) -> f64 {
        const NODE: f64 = 0.774_596_669_241_483_4;
        let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);
        let sides = self.speed(middle - half * NODE) + self.speed(middle + half * NODE);
        (sides * 5.0 + self.speed(middle) * 8.0) * half / 9.0
    }

    fn speed(&self, fraction: f64) -> f64 {
        self.curve.motion(self.span, fraction).velocity.length()
    }
}
