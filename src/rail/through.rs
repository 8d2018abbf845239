//! A curve through given points, with continuous curvature.
//!
//! Each point takes its first two derivatives from the parabola through it and its neighbours, and
//! a quintic joins one point to the next. That is local, so it needs no storage. Time between
//! points is the square root of their distance, which keeps uneven spacing from making loops.

use super::precise::{Motion, Point, Points};

#[derive(Clone, Copy, Debug)]
pub(super) struct Through<'a> {
    pub points: Points<'a>,
    pub periodic: bool,
}

impl Through<'_> {
    pub fn spans(&self) -> usize {
        self.points.len() - usize::from(!self.periodic)
    }

    /// Whether each point is apart from the next.
    pub fn is_spaced(&self) -> bool {
        (0..self.spans()).all(|span| self.chord(span).length() >= 1e-6)
    }

    pub fn motion(&self, span: usize, t: f64) -> Motion {
        let time = self.time(span);
        let scaled = |(first, second): (Point, Point)| (first * time, second * (time * time));
        let ((v0, a0), (v1, a1)) =
            (scaled(self.derivatives(span)), scaled(self.derivatives(span + 1)));
        // What the start's own parabola leaves to be made up at the end.
        let (gap, slip, bend) = (self.chord(span) - v0 - a0 * 0.5, v1 - v0 - a0, a1 - a0);
        let terms = [
            self.point(span),
            v0,
            a0 * 0.5,
            gap * 10.0 - slip * 4.0 + bend * 0.5,
            slip * 7.0 - gap * 15.0 - bend,
            gap * 6.0 - slip * 3.0 + bend * 0.5,
        ];
        terms.iter().rev().fold(Motion::default(), |sum, &term| Motion {
            point: sum.point * t + term,
            velocity: sum.velocity * t + sum.point,
        })
    }

    /// The first and second derivative at a point.
    fn derivatives(&self, index: usize) -> (Point, Point) {
        let velocity = |span: usize| self.chord(span) * (1.0 / self.time(span));
        let last = self.points.len() - 1;
        if !self.periodic && (index == 0 || index == last) {
            // An open end is straight: it leaves along the cubic that has no curvature there.
            let (span, inner) = if index == 0 { (0, 1) } else { (last - 1, last - 1) };
            let inner = if last == 1 { velocity(0) } else { self.inner_derivatives(inner).0 };
            return (velocity(span) * 1.5 - inner * 0.5, Point::default());
        }
        self.inner_derivatives(index)
    }

    fn inner_derivatives(&self, index: usize) -> (Point, Point) {
        let before = index + self.points.len() - 1;
        let (early, late) = (self.time(before), self.time(index));
        let (arriving, leaving) =
            (self.chord(before) * (1.0 / early), self.chord(index) * (1.0 / late));
        let second = (leaving - arriving) * (2.0 / (early + late));
        (arriving + second * (early * 0.5), second)
    }

    fn time(&self, span: usize) -> f64 {
        libm::sqrt(self.chord(span).length())
    }

    fn chord(&self, span: usize) -> Point {
        self.point(span + 1) - self.point(span)
    }

    /// The index wraps.
    fn point(&self, index: usize) -> Point {
        self.points.at(index).into()
    }
}
