//! Sine, cosine, arctangent and exponential, with the same bits on every target.

use core::f32::consts::{FRAC_2_PI, FRAC_PI_2, LOG2_E, PI};

use crate::lane::{Bits, Lane, Mask, ROUNDER, Record};

/// Horner's rule; the constant term comes first.
#[inline(always)]
pub(crate) fn polynomial<L: Lane, const N: usize>(x: L, coefficients: [f32; N]) -> L {
    let mut terms = coefficients.iter().rev();
    let mut sum = L::splat(terms.next().copied().unwrap_or(0.0));
    for &coefficient in terms {
        sum = sum * x + coefficient;
    }
    sum
}

/// Hermite's ease in and out, from 0 to 1.
#[inline(always)]
pub(crate) fn smoothstep<L: Lane>(t: L) -> L {
    t * t * (L::splat(3.0) - (t + t))
}

/// The sine and cosine of an angle in radians.
///
/// The error is under 2e-7 up to 10,000 radians, and under 2e-6 up to 100,000. Angles are clamped
/// to ±1e6, and NaN gives (0, 1).
#[inline(always)]
pub fn sin_cos<L: Lane>(radians: L) -> (L, L) {
    // π/2 in parts that are short enough for their products with a quadrant count to be exact.
    const QUARTER_TURN: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];

    let radians = radians.flush().clamp(-1e6, 1e6);
    let shifted = radians * FRAC_2_PI + ROUNDER;
    let (quadrant, quarters) = (shifted.to_bits(), shifted - ROUNDER);
    let x = radians
        - quarters * QUARTER_TURN[0]
        - quarters * QUARTER_TURN[1]
        - quarters * QUARTER_TURN[2];

    let x2 = x * x;
    let sin =
        x + x * x2 * polynomial(x2, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
    let cos = polynomial(x2, [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40320.0]);

    let (sin, cos) = quadrant.has(1).select((cos, -sin), (sin, cos));
    quadrant.has(2).select((-sin, -cos), (sin, cos))
}

/// The angle of the point (`x`, `y`) from the +X axis, from -π to π.
///
/// The error is under 4e-7. The origin, magnitudes under 1e-18 and NaN count as zero.
#[inline(always)]
pub fn atan2<L: Lane>(y: L, x: L) -> L {
    // A minimax fit of (atan t - t) / t³ in t², for t from 0 to 1.
    const FIT: [f32; 8] = [
        -0.333_333_22,
        0.199_986_82,
        -0.142_570_45,
        0.108_657_59,
        -0.080_096_82,
        0.048_914_32,
        -0.020_026_747,
        0.003_866_738_9,
    ];

    let usable = |value: L| value.keep(value.abs().at_least(1e-18));
    let (x, y) = (usable(x), usable(y));
    let (run, rise) = (x.abs().min(f32::MAX), y.abs().min(f32::MAX));
    let t = (run.min(rise) / run.max(rise).max(1e-18)).flush();
    let t2 = t * t;
    let angle = t + t * t2 * polynomial(t2, FIT);
    let angle = rise.greater(run).select(L::splat(FRAC_PI_2) - angle, angle);
    x.less(0.0).select(L::splat(PI) - angle, angle).copysign(y)
}

/// e to the power `x`.
///
/// The relative error is under 2e-7. Below -80 and for NaN the result is 0; above 88 it is e⁸⁸.
#[inline(always)]
pub fn exp<L: Lane>(x: L) -> L {
    const LN_2: [f32; 2] = [0.693_359_4, -2.121_944_4e-4];
    const TAYLOR: [f32; 6] = [0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0];

    let clamped = x.flush().clamp(-80.0, 88.0);
    let shifted = clamped * LOG2_E + ROUNDER;
    let doublings = shifted - ROUNDER;
    let rest = clamped - doublings * LN_2[0] - doublings * LN_2[1];
    let scale = L::from_bits(shifted.to_bits().wrapping_add(L::Bits::splat(127)).shift_left(23));
    ((rest + rest * rest * polynomial(rest, TAYLOR) + 1.0) * scale).keep(x.at_least(-80.0))
}
