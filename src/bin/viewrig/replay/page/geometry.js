// Vectors, and the way between the world and a recorded view.
"use strict";

/** @typedef {number[]} Vec X, Y and Z, in metres. */
/** @typedef {number[]} Quat X, Y, Z and W. */
/** @typedef {[Vec, Vec]} Line */

/**
 * @typedef {object} View
 * @property {Vec} position
 * @property {Quat} rotation
 * @property {number[]} edges Left, right, bottom and top: tangents, or metres if orthographic.
 * @property {number} near
 * @property {number} far
 * @property {boolean} orthographic
 */

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vec, b: Vec) => Vec} */
const sub = (a, b) => add(a, b, -1);
/** @type {(a: Vec, times: number) => Vec} */
const scaled = (a, times) => a.map((part) => part * times);
/** @type {(a: Vec, b: Vec) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec) => number} */
const norm = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Vec) => Vec} */
const unit = (a) => scaled(a, 1 / (norm(a) || 1));
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(q: Quat) => Quat} */
const inverse = ([x, y, z, w]) => [-x, -y, -z, w];
/** @type {(axis: Vec, radians: number) => Quat} */
const about = (axis, radians) => [...scaled(axis, Math.sin(radians / 2)), Math.cos(radians / 2)];
/** @type {(count: number) => number[]} */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** @type {(a: Vec, b: Vec) => Vec} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(q: Quat, v: Vec) => Vec} */
const rotate = (q, v) => add(v, cross(q, add(cross(q, v), v, q[3])), 2);

/** @type {(a: Quat, b: Quat) => Quat} */
const compose = (a, b) => [...add(add(cross(a, b), b, a[3]), a, b[3]), a[3] * b[3] - dot(a, b)];

/** The corners of the screen, in turn. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {View} view */
function aspectOf({ edges: [left, right, bottom, top] }) {
  return Math.abs((right - left) / (top - bottom));
}

/**
 * A world point as metres to the right, up and ahead.
 * @param {View} view
 * @param {Vec} point
 */
function seenFrom(view, point) {
  const [x, y, z] = rotate(inverse(view.rotation), sub(point, view.position));
  return [x, y, -z];
}

/**
 * Where a result of `seenFrom` is on the screen, from -1 to 1.
 * @param {View} view
 * @param {Vec} seen
 */
function onScreen({ edges: [left, right, bottom, top], orthographic }, [x, y, depth]) {
  const spread = orthographic ? 1 : depth;
  return [
    ((2 * x) / spread - left - right) / (right - left),
    ((2 * y) / spread - bottom - top) / (top - bottom),
  ];
}

/**
 * The world point at a screen position and a depth.
 * @param {View} view
 * @param {number[]} screen
 * @param {number} depth
 */
function inWorld(view, [x, y], depth) {
  const [left, right, bottom, top] = view.edges;
  const half = (view.orthographic ? 1 : depth) / 2;
  const across = (left + right + x * (right - left)) * half;
  const up = (bottom + top + y * (top - bottom)) * half;
  return add(view.position, rotate(view.rotation, [across, up, -depth]));
}

/**
 * The matrix for WebGL from offsets from `origin` to clip space, column by column.
 * @param {View} view
 * @param {Vec} origin
 */
function clipMatrix(view, origin) {
  const { edges, near, far, orthographic } = view;
  const [left, right, bottom, top] = edges;
  const back = inverse(view.rotation);
  /** @type {(vector: Vec, isPoint: number) => number[]} */
  const column = (vector, isPoint) => {
    const [x, y, z] = rotate(back, vector);
    const w = orthographic ? isPoint : -z;
    const depth = orthographic
      ? -2 * z - (far + near) * isPoint
      : -z * (far + near) - 2 * far * near * isPoint;
    return [
      (2 * x - (left + right) * w) / (right - left),
      (2 * y - (bottom + top) * w) / (top - bottom),
      depth / (far - near),
      w,
    ];
  };
  const axes = [column([1, 0, 0], 0), column([0, 1, 0], 0), column([0, 0, 1], 0)];
  return [...axes.flat(), ...column(sub(origin, view.position), 1)];
}

/**
 * The convex outline of points in a plane.
 * @param {number[][]} points
 */
function hull(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  /** @param {number[][]} run */
  const half = (run) => {
    /** @type {number[][]} */
    const kept = [];
    for (const point of run) {
      while (kept.length > 1) {
        const [a, b] = kept.slice(-2);
        if ((b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])) break;
        kept.pop();
      }
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

/** The smallest upright box round the points that it has taken in. */
class Extent {
  low = [Infinity, Infinity, Infinity];
  high = [-Infinity, -Infinity, -Infinity];

  /** @param {Vec} point */
  take(point) {
    this.low = this.low.map((part, axis) => Math.min(part, point[axis]));
    this.high = this.high.map((part, axis) => Math.max(part, point[axis]));
    return this;
  }
}
