// Reads the numbers that `column.rs` and `series.rs` write.
"use strict";

/** @typedef {[first: number, end: number, columns: string]} SeriesData */

const DIGITS = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  DIGITS[digit.charCodeAt(0)] = value;
});

/** A whole number for each frame, kept as straight pieces, so that one at rest takes no room. */
class Column {
  /** @param {string} text */
  constructor(text) {
    this.starts = [0];
    this.values = [0];
    this.slopes = [0];
    let [offset, frame, value, slope] = [0, 0, 0, 0];
    const next = () => {
      for (let number = 0, weight = 1; ; weight *= 32) {
        const digit = DIGITS[text.charCodeAt(offset++)];
        number += (digit & 31) * weight;
        if (!(digit >= 32)) return number;
      }
    };
    while (offset < text.length) {
      if (text[offset] === "*") {
        offset++;
        const run = next();
        frame += run;
        value += slope * run;
        continue;
      }
      const zigzag = next();
      slope += zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
      value += slope;
      if (zigzag) {
        this.starts.push(frame);
        this.values.push(value);
        this.slopes.push(slope);
      }
      frame++;
    }
  }

  /** @param {number} frame */
  at(frame) {
    const piece = lastWhere(this.starts.length, (index) => this.starts[index] <= frame);
    return this.values[piece] + this.slopes[piece] * (frame - this.starts[piece]);
  }
}

/** The numbers of one thing on each frame. It is decoded when it is first read. */
class Series {
  /**
   * @param {SeriesData} data
   * @param {number[]} scales Each column's fixed-point scale.
   */
  constructor([first, end, text], scales) {
    this.first = first;
    this.end = end;
    this.text = text;
    this.scales = scales;
    /** @type {Column[] | undefined} Whether the thing is there, then its numbers. */
    this.columns = undefined;
  }

  /** @param {number} frame */
  spans(frame) {
    return frame >= this.first && frame < this.end;
  }

  /**
   * @param {number} frame
   * @returns {number[] | undefined} Nothing if the thing is not in this frame.
   */
  at(frame) {
    if (!this.spans(frame)) return undefined;
    const columns = (this.columns ??= this.text.split(" ").map((text) => new Column(text)));
    const since = frame - this.first;
    if (!columns[0].at(since)) return undefined;
    return this.scales.map((scale, index) => columns[index + 1].at(since) / scale);
  }

  /** The numbers of every frame, for a series that is a list. */
  all() {
    return Array.from({ length: this.end }, (_, place) => this.at(place) ?? []);
  }
}

/**
 * The last index below `count` that passes, or else 0. Those that pass come first.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
function lastWhere(count, passes) {
  let [low, high] = [0, count];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}
