//! Transposes between a row of four numbers for each lane and four columns.

use wide::bytemuck::cast;
use wide::{f32x4, f32x8};

/// Four columns, each in `QUADS` parts of four lanes.
type Columns<const QUADS: usize> = [[f32x4; QUADS]; 4];

#[inline(always)]
pub(super) fn into_columns<const QUADS: usize>(
    mut row: impl FnMut(usize) -> [f32; 4],
) -> Columns<QUADS> {
    let mut load = |lane: usize| f32x4::from_array(row(lane));
    let mut columns = [[f32x4::splat(0.0); QUADS]; 4];
    if cfg!(target_feature = "avx") && QUADS > 1 {
        // AVX shuffles both halves of a register at once, so rows are paired four lanes apart.
        // What the wide transpose then does across the halves, the compiler cancels.
        for quad in (0..QUADS / 2).map(|pair| 2 * pair) {
            let mut pair =
                |lane: usize| -> f32x8 { cast([load(4 * quad + lane), load(4 * quad + lane + 4)]) };
            let (a, b, c, d) = (pair(0), pair(1), pair(2), pair(3));
            let turned: [[f32x4; 2]; 8] = cast(f32x8::transpose([a, b, c, d, a, b, c, d]));
            for (index, column) in columns.iter_mut().enumerate() {
                (column[quad], column[quad + 1]) = (turned[index][0], turned[index + 4][1]);
            }
        }
        return columns;
    }
    for quad in 0..QUADS {
        let mut load = |lane: usize| load(4 * quad + lane);
        let turned = f32x4::transpose([load(0), load(1), load(2), load(3)]);
        for (column, part) in columns.iter_mut().zip(turned) {
            column[quad] = part;
        }
    }
    columns
}

#[inline(always)]
pub(super) fn from_columns<const QUADS: usize>(
    [a, b, c, d]: Columns<QUADS>,
    mut row: impl FnMut(usize, [f32; 4]),
) {
    if cfg!(target_feature = "avx") && QUADS > 1 {
        for quad in (0..QUADS / 2).map(|pair| 2 * pair) {
            let pair = |column: [f32x4; QUADS]| -> f32x8 { cast([column[quad], column[quad + 1]]) };
            let (a, b, c, d) = (pair(a), pair(b), pair(c), pair(d));
            let rows: [[f32x4; 2]; 8] = cast(f32x8::transpose([a, b, c, d, a, b, c, d]));
            for (lane, halves) in rows.iter().enumerate() {
                row(4 * quad + lane, halves[lane / 4].to_array());
            }
        }
        return;
    }
    for quad in 0..QUADS {
        let rows = f32x4::transpose([a[quad], b[quad], c[quad], d[quad]]);
        for (lane, values) in rows.iter().enumerate() {
            row(4 * quad + lane, values.to_array());
        }
    }
}
