//! Moving the chosen lanes to the front, without a branch.

use super::{Lane, Record};

/// The widest lane.
pub(crate) const MAX_WIDTH: usize = 16;

/// Writes the lanes whose bits are set in `chosen`, in order. The rest of `to` may change too.
#[inline(always)]
pub(crate) fn compress<L: Lane>(words: L::Bits, chosen: u32, to: &mut [u32; MAX_WIDTH]) {
    let mut count = 0;
    #[cfg(target_feature = "avx2")]
    if L::WIDTH >= 8 {
        for first in (0..L::WIDTH).step_by(8) {
            let eight = core::array::from_fn(|lane| words.lane(first + lane));
            let chosen = (chosen >> first) as u8;
            if let Some(to) = to.get_mut(count..).and_then(<[u32]>::first_chunk_mut) {
                *to = super::x86::permute(eight, ORDERS[usize::from(chosen)]);
            }
            count += chosen.count_ones() as usize;
        }
        return;
    }
    for lane in 0..L::WIDTH {
        to[count % MAX_WIDTH] = words.lane(lane);
        count += (chosen >> lane & 1) as usize;
    }
}

/// For each byte, the places of its set bits.
#[cfg(target_feature = "avx2")]
static ORDERS: [[u32; 8]; 256] = {
    let (mut orders, mut byte) = ([[0; 8]; 256], 0_usize);
    while byte < 256 {
        let (mut rest, mut count) = (byte, 0);
        while rest != 0 {
            orders[byte][count] = rest.trailing_zeros();
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    orders
};
