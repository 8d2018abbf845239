// The solids, each from -1 to 1 on every axis.
"use strict";

/** @typedef {{ position: Vec, normal: Vec }} Vertex */

/**
 * Triangles round the Y axis.
 * @param {number[][]} profile From the bottom up: radius, height, and the normal's two parts.
 * @param {number} sides
 * @returns {Vertex[]}
 */
function lathe(profile, sides) {
  /** @type {(ring: number, side: number) => Vertex} */
  const vertex = (ring, side) => {
    const [radius, y, outward, upward] = profile[ring];
    const angle = (side / sides) * 2 * Math.PI;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    return {
      position: [radius * sin, y, radius * cos],
      normal: [outward * sin, upward, outward * cos],
    };
  };
  return upTo(profile.length - 1).flatMap((ring) =>
    upTo(sides).flatMap((side) =>
      quad(CORNERS.map(([x, y]) => vertex(ring + Number(y > 0), side + Number(x > 0)))),
    ),
  );
}

/** @param {Vertex[]} corners Anticlockwise from outside. */
function quad([a, b, c, d]) {
  return [a, b, c, a, c, d];
}

/**
 * The profile of a ball, which is fuller at its ends as `power` falls from 1.
 * @param {number} rings
 * @param {number} power
 */
function ball(rings, power) {
  /** @type {(value: number, exponent: number) => number} */
  const raise = (value, exponent) => Math.sign(value) * Math.abs(value) ** exponent;
  return upTo(rings + 1).map((ring) => {
    const angle = (ring / rings - 0.5) * Math.PI;
    const parts = [Math.cos(angle), Math.sin(angle)];
    return [power, 2 - power].flatMap((exponent) => parts.map((part) => raise(part, exponent)));
  });
}

/** @returns {Vertex[]} */
function cube() {
  return upTo(6).flatMap((face) => {
    const sign = face < 3 ? 1 : -1;
    /** @type {(vector: Vec) => Vec} */
    const turned = (vector) => upTo(3).map((axis) => vector[(axis + face) % 3]);
    const normal = turned([0, 0, sign]);
    return quad(CORNERS.map(([x, y]) => ({ position: turned([x * sign, y, sign]), normal })));
  });
}

const DRUM = [
  [0, -1, 0, -1],
  [1, -1, 0, -1],
  [1, -1, 1, 0],
  [1, 1, 1, 0],
  [1, 1, 0, 1],
  [0, 1, 0, 1],
];

/** @type {Record<Solid["solid"], Vertex[]>} */
const MESHES = {
  box: cube(),
  sphere: lathe(ball(24, 1), 48),
  cylinder: lathe(DRUM, 72),
  limb: lathe(ball(8, 0.7), 12),
};

/** @type {(vertices: Vertex[]) => Vec[]} */
const distinct = (vertices) => [
  ...new Map(vertices.map(({ position }) => [String(position), position])).values(),
];

/** Enough points of each solid to find its outline. */
const OUTLINE_POINTS = {
  box: distinct(MESHES.box),
  sphere: distinct(lathe(ball(16, 1), 32)),
  cylinder: distinct(MESHES.cylinder),
  limb: distinct(MESHES.limb),
};

/**
 * The vertices of a solid, in the world.
 * @param {Solid} solid
 */
function verticesOf({ solid, position, rotation, half }) {
  return OUTLINE_POINTS[solid].map((point) => {
    const stretched = point.map((part, axis) => part * half[axis]);
    return add(position, rotate(rotation, stretched));
  });
}
