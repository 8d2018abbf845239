//! The matrix that a renderer uploads.

/// A 4×4 matrix that multiplies a column vector on its right, stored column by column.
///
/// The same 16 numbers are the row-major matrix that multiplies a row vector on its left, as in
/// DirectXMath and Unreal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Matrix {
    /// The last column holds the translation.
    pub columns: [[f32; 4]; 4],
}

impl Matrix {
    /// The matrix with rows and columns exchanged.
    #[must_use]
    pub const fn transposed(self) -> Self {
        let [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]] = self.columns;
        Self { columns: [[a, e, i, m], [b, f, j, n], [c, g, k, o], [d, h, l, p]] }
    }

    /// Applies `first`, then this matrix.
    pub(super) fn after(self, first: Self) -> Self {
        let rows = self.transposed().columns;
        let transform =
            |[x, y, z, w]: [f32; 4]| rows.map(|[a, b, c, d]| a * x + b * y + c * z + d * w);
        Self { columns: first.columns.map(transform) }
    }
}

impl From<Matrix> for [[f32; 4]; 4] {
    fn from(matrix: Matrix) -> Self {
        matrix.columns
    }
}

impl From<Matrix> for [f32; 16] {
    fn from(matrix: Matrix) -> Self {
        let [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]] = matrix.columns;
        [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
    }
}

impl From<[[f32; 4]; 4]> for Matrix {
    fn from(columns: [[f32; 4]; 4]) -> Self {
        Self { columns }
    }
}
