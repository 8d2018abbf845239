// Drawing in CSS pixels.
"use strict";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ x: number, y: number, width: number, height: number }} Area */

const INK = { page: "#090c12", edge: "#222b3a", text: "#e5eaf2", quiet: "#8e9aae" };
/** No caption that is centred so many pixels beside a canvas shows on it. */
const CAPTION_REACH = 250;
const FONT = `11px ${getComputedStyle(document.body).fontFamily}`;

/**
 * Gives a canvas one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 * @param {{ clientWidth: number, clientHeight: number }} size
 */
function resize(canvas, { clientWidth, clientHeight } = canvas) {
  const width = Math.max(Math.round(clientWidth * devicePixelRatio), 1);
  const height = Math.max(Math.round(clientHeight * devicePixelRatio), 1);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * Clears a canvas, to draw on it.
 * @param {HTMLCanvasElement} canvas
 * @param {{ clientWidth: number, clientHeight: number }} size
 */
function freshPen(canvas, size = canvas) {
  resize(canvas, size);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, size.clientWidth + 1, size.clientHeight + 1);
  return Object.assign(pen, { font: FONT, lineJoin: "round", textBaseline: "middle" });
}

/**
 * Starts a path through some points.
 * @param {Pen} pen
 * @param {number[][]} points
 */
function trace(pen, points, isClosed = false) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  if (isClosed) pen.closePath();
}

/**
 * Starts a path round a circle.
 * @param {Pen} pen
 * @param {number[]} center
 * @param {number} radius
 */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {Pen} pen
 * @param {string} color
 */
function stroke(pen, color, width = 1) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
}

/**
 * Strokes those of some lines that may cross the canvas, with each style in turn.
 * @param {Pen} pen
 * @param {number[][][]} lines
 * @param {[color: string, width: number][]} styles
 */
function strokeLines(pen, lines, styles) {
  const { clientWidth, clientHeight } = pen.canvas;
  pen.beginPath();
  for (const [[x, y], [toX, toY]] of lines) {
    if (Math.max(x, toX) < 0 || Math.min(x, toX) > clientWidth) continue;
    if (Math.max(y, toY) < 0 || Math.min(y, toY) > clientHeight) continue;
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
  }
  for (const [color, width] of styles) stroke(pen, color, width);
}

/**
 * @param {Pen} pen
 * @param {string} color
 */
function fill(pen, color) {
  Object.assign(pen, { fillStyle: color }).fill();
}

/**
 * Text with a dark rim, to be read on anything.
 * @param {Pen} pen
 * @param {string} text
 * @param {number[]} place
 * @param {string} color
 * @param {CanvasTextAlign} textAlign
 */
function write(pen, text, [x, y], color, textAlign = "center") {
  Object.assign(pen, { textAlign, fillStyle: color, strokeStyle: "#090c1299", lineWidth: 3 });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** Writes names, but none on top of another. */
class Captions {
  /** @param {Pen} pen */
  constructor(pen) {
    this.pen = pen;
    /** @type {number[][]} The middle and the half width of each. */
    this.written = [];
  }

  /**
   * @param {string} text
   * @param {number[]} place
   * @param {string} color
   */
  add(text, [x, y], color) {
    const { width, height } = this.pen.canvas;
    const [right, bottom] = [width / devicePixelRatio, height / devicePixelRatio];
    if (x < -CAPTION_REACH || x > right + CAPTION_REACH || y < -8 || y > bottom + 8) return;
    const half = this.pen.measureText(text).width / 2 + 3;
    const isCovered = this.written.some(
      (other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < 13,
    );
    if (isCovered) return;
    this.written.push([x, y, half]);
    write(this.pen, text, [x, y], color);
  }
}

/**
 * The first of 1, 2, 5, 10 and so on that reaches `least`.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

/**
 * A number without the noise of rounding.
 * @param {number} number
 */
function tidy(number) {
  return String(Number(number.toPrecision(12)));
}

/**
 * The thing nearest to a pointer, if one is within `reach` pixels.
 * @template T
 * @param {{ place: number[], thing: T }[]} marks
 * @param {number[]} pointer
 * @param {number} reach
 */
function nearest(marks, [x, y], reach) {
  let found;
  for (const { place, thing } of marks) {
    const distance = Math.hypot(place[0] - x, place[1] - y);
    if (distance < reach) [found, reach] = [thing, distance];
  }
  return found;
}

/**
 * A colour that small text can be read in.
 * @param {Color} color
 */
function paler(color) {
  return color.map((channel) => channel + (255 - channel) * 0.3);
}
