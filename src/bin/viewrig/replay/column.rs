//! A whole number for each frame, as short text. `page/series.js` reads it.
//!
//! It stores second differences, which are small for smooth motion and zero for anything at rest.
//! Each is zigzag-encoded, so that its sign is its lowest bit, and written as a varint in base 64:
//! five bits to a digit, lowest first, where a digit from 32 up says that more follow. `*` and a
//! count is a run of zeros.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Values are clamped to this, so that their differences are exact in JavaScript's doubles.
const MAX: i64 = 1 << 49;

#[derive(Clone, Default)]
pub struct Column {
    text: String,
    value: i64,
    slope: i64,
    zeros: u64,
}

impl Column {
    pub fn push(&mut self, value: i64) {
        let value = value.clamp(-MAX, MAX);
        let slope = value - self.value;
        let difference = slope - self.slope;
        (self.value, self.slope) = (value, slope);
        if difference == 0 {
            self.zeros += 1;
        } else {
            self.write_zeros();
            self.write(((difference << 1) ^ (difference >> 63)) as u64);
        }
    }

    /// Repeats the last value.
    pub fn hold(&mut self, frames: u64) {
        if frames > 0 {
            self.push(self.value);
            self.zeros += frames - 1;
        }
    }

    /// Zeros at the end are left out.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn write_zeros(&mut self) {
        match std::mem::take(&mut self.zeros) {
            zeros @ 0..=2 => (0..zeros).for_each(|_| self.write(0)),
            zeros => {
                self.text.push('*');
                self.write(zeros);
            }
        }
    }

    fn write(&mut self, mut number: u64) {
        while number >= 32 {
            self.text.push(DIGITS[32 + (number & 31) as usize].into());
            number >>= 5;
        }
        self.text.push(DIGITS[number as usize].into());
    }
}

/// The first `length` values of a column's text.
#[cfg(test)]
pub fn decode(text: &str, length: usize) -> Vec<i64> {
    let (mut differences, mut number, mut shift, mut is_run) = (Vec::new(), 0, 0, false);
    for byte in text.bytes() {
        let Some(digit) = DIGITS.iter().position(|&digit| digit == byte) else {
            is_run = true;
            continue;
        };
        (number, shift) = (number | (digit as i64 & 31) << shift, shift + 5);
        if digit < 32 {
            match is_run {
                true => differences.extend((0..number).map(|_| 0)),
                false => differences.push((number >> 1) ^ -(number & 1)),
            }
            (number, shift, is_run) = (0, 0, false);
        }
    }
    differences.resize(length, 0);
    let sum = |sum: &mut i64, step: i64| {
        *sum += step;
        Some(*sum)
    };
    differences.into_iter().scan(0, sum).scan(0, sum).collect()
}
