// Where each view goes on the stage: two eyes side by side, or the panes of a split screen.
"use strict";

/**
 * @typedef {object} Region The part of the stage that shows one view.
 * @property {Area} area What the view's lens covers.
 * @property {Vec} side Only pixels where x·side[0] + y·side[1] + side[2] is 0 or more are shown.
 */

/** Between two eyes or panes, in pixels. */
const VIEW_GAP = 4;
const EVERYWHERE = [0, 0, 1];

/**
 * The width over the height of all that a moment shows.
 * @param {Moment} moment
 */
function aspectOfAll({ views, panes }) {
  if (!panes.length) return views.reduce((sum, view) => sum + aspectOf(view), 0);
  const [left, bottom, right, top] = panes[0].rect;
  return (aspectOf(views[0]) * (top - bottom)) / (right - left);
}

/**
 * The region of each view, with all as large as fits.
 * @param {Moment} moment
 * @param {HTMLElement} stage
 * @returns {Region[]}
 */
function regionsFor(moment, { clientWidth, clientHeight }) {
  const { views, panes, divider } = moment;
  const [gaps, aspect] = [panes.length ? 0 : VIEW_GAP * (views.length - 1), aspectOfAll(moment)];
  const height = Math.max(Math.min(clientHeight, (clientWidth - gaps) / aspect), 0);
  const width = height * aspect;
  const [x, y] = [(clientWidth - gaps - width) / 2, (clientHeight - height) / 2];
  if (!panes.length) {
    let next = x;
    return views.map((view) => {
      const area = { x: next, y, width: aspectOf(view) * height, height };
      next += area.width + VIEW_GAP;
      return { area, side: EVERYWHERE };
    });
  }
  return panes.map(({ rect: [left, bottom, right, top] }, index) => {
    const area = {
      x: x + ((1 + left) / 2) * width,
      y: y + ((1 - top) / 2) * height,
      width: ((right - left) / 2) * width,
      height: ((top - bottom) / 2) * height,
    };
    if (!divider) return { area, side: EVERYWHERE };
    const { point, normal } = divider;
    const [across, down] = unit([normal[0] / aspect, -normal[1], 0]);
    const through = [x + ((1 + point[0]) / 2) * width, y + ((1 - point[1]) / 2) * height, 0];
    const side = [across, down, -dot([across, down, 0], through)];
    return { area, side: scaled(side, index ? 1 : -1) };
  });
}

/**
 * The outline of a region.
 * @param {Region} region
 */
function outlineOf({ area: { x, y, width, height }, side }) {
  const corners = CORNERS.map(([u, v]) => [x + (u > 0 ? width : 0), y + (v > 0 ? height : 0), 1]);
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % 4];
    const [near, far] = [dot(from, side), dot(to, side)];
    const crossing = near < 0 === far < 0 ? [] : [add(from, sub(to, from), near / (near - far))];
    return near < 0 ? crossing : [from, ...crossing];
  });
}

/**
 * Draws the lines between the views, and says whose each is.
 * @param {Pen} pen
 * @param {Moment} moment
 * @param {Region[]} regions
 */
function drawBorders(pen, { panes, divider }, regions) {
  if (!panes.length) {
    regions.forEach(({ area: { x, y, width } }, index) => {
      const name = `${index ? "right" : "left"} eye`;
      if (regions.length > 1) write(pen, name, [x + width - 10, y + 16], INK.text, "right");
    });
    return;
  }
  const amount = divider?.amount ?? 1;
  if (!amount) return;
  pen.globalAlpha = Math.min(amount * 2, 1);
  regions.forEach((region, index) => {
    const outline = outlineOf(region);
    if (!outline.length) return;
    const border = divider
      ? outline.filter((at) => Math.abs(dot(at, region.side)) < 1e-3)
      : outline;
    trace(pen, border, !divider);
    stroke(pen, INK.page, VIEW_GAP * amount);
    // A name goes in the corner of its region that is nearest the top right.
    const middle = scaled(
      outline.reduce((sum, at) => add(sum, at)),
      1 / outline.length,
    );
    const corner = outline.reduce((best, at) => (at[0] - at[1] > best[0] - best[1] ? at : best));
    const { name, color } = panes[index].player;
    write(pen, name, add(corner, unit(sub(middle, corner)), 36), css(paler(color)));
  });
  pen.globalAlpha = 1;
}
