//! Loops that move a kernel's bytes and do nothing else.

use std::hint::black_box;

use criterion::Bencher;
use viewrig::lane::{Lane, Native};

use super::workloads::FRAMES;
use super::{CAMERAS, cycle};

/// For each camera, in 32-bit words: takes `INPUT`, reads `READ` and writes `WRITTEN` of a block of
/// `STRIDE`, and gives a pose.
pub fn floor<const INPUT: usize, const READ: usize, const WRITTEN: usize, const STRIDE: usize>(
    bencher: &mut Bencher<'_>,
) {
    const BLOCKS: usize = CAMERAS / Native::WIDTH;
    let frames = vec![vec![[Native::ZERO; INPUT]; BLOCKS]; FRAMES];
    let (mut blocks, mut poses) =
        (vec![[Native::ZERO; STRIDE]; BLOCKS], vec![[Native::ZERO; 7]; BLOCKS]);
    cycle(bencher, &frames, |inputs| {
        for ((block, input), pose) in black_box(&mut blocks).iter_mut().zip(inputs).zip(&mut poses)
        {
            let words = input.iter().chain(&block[..READ]).map(|word| word.to_bits());
            let all = Native::from_bits(words.fold(Native::ZERO.to_bits(), |all, word| all ^ word));
            block[..WRITTEN].fill(all);
            pose.fill(all);
        }
        black_box(&mut poses);
    });
}
