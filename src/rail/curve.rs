//! The exact shape of a rail.

use super::nurbs::{MAX_DEGREE, Nurbs};
use super::precise::{Motion, Points};
use super::through::Through;
use crate::config::{self, Checked, require};
use crate::convert::Conversion;
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::math::{Interval, Vec3};

const MAX_POINTS: usize = 4096;

/// A checked curve over up to 4,096 borrowed points. It is for set-up: a step takes a
/// [`Rail`](super::Rail).
#[derive(Clone, Copy, Debug)]
pub struct Curve<'a>(Shape<'a>);

#[derive(Clone, Copy, Debug)]
enum Shape<'a> {
    Nurbs(Nurbs<'a>),
    Through(Through<'a>),
}

impl<'a> Curve<'a> {
    /// A B-spline of a degree from 1 to 7, from its first control point to its last. Its
    /// parameter runs evenly from 0 to 1 until it is given [knots](Self::with_knots).
    pub fn nurbs(degree: usize, points: &'a [Vec3]) -> Result<Self, ConfigError> {
        Self::of(points, Some(degree), false, None)
    }

    /// As [`nurbs`](Self::nurbs), as a smooth loop. The first points are not repeated at the end.
    pub fn closed_nurbs(degree: usize, points: &'a [Vec3]) -> Result<Self, ConfigError> {
        Self::of(points, Some(degree), true, None)
    }

    /// A curve with continuous curvature through each point. Its parameter is `i` at point `i`.
    pub fn through(points: &'a [Vec3]) -> Result<Self, ConfigError> {
        Self::of(points, None, false, None)
    }

    /// As [`through`](Self::through), and on to the first point again.
    pub fn closed_through(points: &'a [Vec3]) -> Result<Self, ConfigError> {
        Self::of(points, None, true, None)
    }

    /// Any of those four: a spline if it has a degree. The points are imported by `axes`.
    pub(crate) fn of(
        given: &'a [Vec3],
        degree: Option<usize>,
        periodic: bool,
        axes: Option<Conversion>,
    ) -> Checked<Self> {
        let points = Points { given, axes };
        match (degree, periodic) {
            (Some(degree), _) => return Self::spline(degree, points, periodic),
            (None, false) => check_points(points, 2, "from 2 to 4,096 in number")?,
            (None, true) => check_points(points, 3, "from 3 to 4,096 in number")?,
        }
        Self::spaced(Through { points, periodic })
    }

    /// This curve, if its points are in a game's axes.
    #[cfg(feature = "director")]
    pub(crate) fn imported(mut self, axes: Conversion) -> Checked<Self> {
        let (Shape::Nurbs(Nurbs { points, .. }) | Shape::Through(Through { points, .. })) =
            &mut self.0;
        points.axes = Some(axes);
        check_points(*points, 0, "").map(|()| self)
    }

    /// This NURBS curve with a weight from 1e-6 to 1e6 for each point.
    pub fn with_weights(self, weights: &'a [f32]) -> Result<Self, ConfigError> {
        let nurbs = Nurbs { weights, ..self.as_nurbs("weights")? };
        nurbs.check_weights().map(|()| Self(Shape::Nurbs(nurbs)))
    }

    /// This NURBS curve with knots, clamped or not: points + degree + 1 of them. A closed curve
    /// takes one period instead, which is points + 1.
    pub fn with_knots(self, knots: &'a [f32]) -> Result<Self, ConfigError> {
        let nurbs = Nurbs { knots, ..self.as_nurbs("knots")? };
        nurbs.check_knots().map(|()| Self(Shape::Nurbs(nurbs)))
    }

    /// The range of the parameter.
    pub fn domain(&self) -> Interval {
        Interval::new(self.span_start(0) as f32, self.span_start(self.spans()) as f32)
    }

    /// The point at a parameter, which is clamped to the domain.
    pub fn point(&self, parameter: f32) -> Vec3 {
        self.at(parameter).0.point.narrowed()
    }

    /// The derivative of [`point`](Self::point) by the parameter.
    pub fn derivative(&self, parameter: f32) -> Vec3 {
        let (motion, width) = self.at(parameter);
        (motion.velocity * (1.0 / width)).narrowed()
    }

    pub(super) fn spans(&self) -> usize {
        match &self.0 {
            Shape::Nurbs(nurbs) => nurbs.spans(),
            Shape::Through(through) => through.spans(),
        }
    }

    /// Repeated knots make spans of no width.
    pub(super) fn is_empty_span(&self, span: usize) -> bool {
        self.span_start(span) == self.span_start(span + 1)
    }

    pub(super) fn motion(&self, span: usize, fraction: f64) -> Motion {
        match &self.0 {
            Shape::Nurbs(nurbs) => nurbs.motion(span, fraction),
            Shape::Through(through) => through.motion(span, fraction),
        }
    }

    fn span_start(&self, span: usize) -> f64 {
        match &self.0 {
            Shape::Nurbs(nurbs) => nurbs.span_start(span),
            Shape::Through(_) => span as f64,
        }
    }

    /// The curve at a parameter, and the width of the span there.
    fn at(&self, parameter: f32) -> (Motion, f64) {
        let u = f64::from(self.domain().clamp(parameter.flush()));
        let started = |&span: &usize| self.span_start(span) <= u && !self.is_empty_span(span);
        let span = (0..self.spans()).rfind(started).unwrap_or(0);
        let start = self.span_start(span);
        let width = self.span_start(span + 1) - start;
        (self.motion(span, (u - start) / width), width)
    }

    fn spline(degree: usize, points: Points<'a>, periodic: bool) -> Checked<Self> {
        require((1..=MAX_DEGREE).contains(&degree), "degree", "from 1 to 7")?;
        check_points(points, degree + 1, "more in number than the degree, and at most 4,096")?;
        Ok(Self(Shape::Nurbs(Nurbs { degree, points, weights: &[], knots: &[], periodic })))
    }

    fn spaced(through: Through<'a>) -> Checked<Self> {
        require(through.is_spaced(), "points", "each apart from the next")?;
        Ok(Self(Shape::Through(through)))
    }

    fn as_nurbs(&self, field: &'static str) -> Checked<Nurbs<'a>> {
        match self.0 {
            Shape::Nurbs(nurbs) => Ok(nurbs),
            Shape::Through(_) => Err(ConfigError::new(field, "given only to a NURBS curve")),
        }
    }
}

fn check_points(points: Points<'_>, least: usize, count: &'static str) -> Checked<()> {
    require((least..=MAX_POINTS).contains(&points.len()), "points", count)?;
    (0..points.len()).try_for_each(|index| config::point("points", points.at(index)).map(drop))
}
