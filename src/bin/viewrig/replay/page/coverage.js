// How many cameras cover the walkers of a crowd, and where.
"use strict";

/** @typedef {{ cell: number, cells: [place: number[], frames: number[]][] }} CoverageData */

/** For no camera, one and several. They differ in lightness too, for those who see few hues. */
const COVERAGE_COLORS = [
  [214, 64, 84],
  [244, 214, 110],
  [66, 158, 240],
];
const COVERAGE_NAMES = ["no camera", "one", "several"];

class Coverage {
  /** @param {CoverageData} data */
  constructor({ cell, cells }) {
    const extent = cells.reduce((all, [[x, z]]) => all.take([x, 0, z]), new Extent());
    const [width, , height] = sub(extent.high, extent.low).map((part) => part + 1);
    /** The two corners of the picture, in the world. */
    this.corners = [extent.low, add(extent.high, [1, 0, 1])].map((at) => scaled(at, cell));
    /** A pixel for each cell, which mixes the colours by the time that walkers spent there. */
    this.picture = Object.assign(document.createElement("canvas"), { width, height });
    const pen = /** @type {Pen} */ (this.picture.getContext("2d"));
    const sharesOf = (/** @type {number[]} */ frames) => scaled(frames, 1 / dot(frames, [1, 1, 1]));
    for (const [[x, z], frames] of cells) {
      const parts = sharesOf(frames).map((share, count) => scaled(COVERAGE_COLORS[count], share));
      pen.fillStyle = css(parts.reduce((sum, part) => add(sum, part)));
      pen.fillRect(x - extent.low[0], z - extent.low[2], 1, 1);
    }
    /** Of all the walkers' time. */
    this.shares = sharesOf(cells.reduce((sum, [, frames]) => add(sum, frames), [0, 0, 0]));
  }

  /**
   * @param {Pen} pen
   * @param {(point: Vec) => number[]} place Where a point is on a map that is seen from above.
   */
  draw(pen, place) {
    const [[left, top], [right, bottom]] = this.corners.map(place);
    Object.assign(pen, { globalAlpha: 0.45, imageSmoothingEnabled: false });
    pen.drawImage(this.picture, left, top, right - left, bottom - top);
    pen.globalAlpha = 1;
  }
}
