// Which figure is drawn at a pixel: a ray meets the same triangles that the view draws.
"use strict";

/** In pixels. A pointer that misses every figure may be so far from one, such as between its legs. */
const PICK_REACHES = [3, 7];

/** The planes of each solid's faces: n·x ≤ offset inside. Every solid is convex. */
const FACES = Object.fromEntries(
  Object.entries(MESHES).map(([name, vertices]) => {
    const planes = upTo(vertices.length / 3).flatMap((face) => {
      const [a, b, c] = upTo(3).map((corner) => vertices[face * 3 + corner].position);
      const normal = cross(sub(b, a), sub(c, a));
      return norm(normal) < 1e-9 ? [] : { normal, offset: dot(normal, a) };
    });
    return [name, planes];
  }),
);

/**
 * The t at which start + t·way enters a solid, or Infinity if it never does.
 * @param {Solid} solid
 * @param {Vec} start
 * @param {Vec} way
 */
function entryInto({ solid, position, rotation, half }, start, way) {
  const offset = sub(start, position);
  if (norm(cross(offset, way)) > norm(half) * norm(way)) return Infinity;
  const [from, along] = [offset, way].map((vector) =>
    rotate(inverse(rotation), vector).map((part, axis) => part / Math.max(half[axis], 1e-6)),
  );
  let [entry, exit] = [-Infinity, Infinity];
  for (const { normal, offset } of FACES[solid]) {
    const [room, rate] = [offset - dot(normal, from), dot(normal, along)];
    if (rate < 0) entry = Math.max(entry, room / rate);
    else if (rate > 0) exit = Math.min(exit, room / rate);
    else if (room < 0) return Infinity;
    if (entry > exit) return Infinity;
  }
  return entry;
}

/**
 * The actor under a pointer on the stage, unless scenery hides it.
 * @param {Replay} replay
 * @param {Moment} moment
 * @param {Region[]} regions
 * @param {number[]} pointer In pixels.
 */
function actorAt(replay, moment, regions, [x, y], reaches = PICK_REACHES) {
  const index = regions.findIndex(
    ({ area, side }) =>
      x === clamp(x, area.x, area.x + area.width) &&
      y === clamp(y, area.y, area.y + area.height) &&
      dot(side, [x, y, 1]) >= 0,
  );
  if (index < 0) return undefined;
  const [view, { area }] = [moment.views[index], regions[index]];
  /** @type {(Solid & { actor?: Actor })[]} */
  const solids = [...replay.scenery, ...figuresOf(replay, { ...moment, views: [view] })];
  const around = reaches.flatMap((reach) =>
    upTo(8).map((step) => rotate(about([0, 0, 1], (step * Math.PI) / 4), [reach, 0, 0])),
  );
  for (const [right, down] of [[0, 0], ...around]) {
    const screen = [
      (2 * (x + right - area.x)) / area.width - 1,
      1 - (2 * (y + down - area.y)) / area.height,
    ];
    // With this way, t is the depth.
    const start = inWorld(view, screen, 0);
    const way = sub(inWorld(view, screen, 1), start);
    let [nearest, actor] = [view.far, /** @type {Actor | undefined} */ (undefined)];
    for (const solid of solids) {
      const depth = entryInto(solid, start, way);
      if (depth >= view.near && depth < nearest) [nearest, actor] = [depth, solid.actor];
    }
    if (actor) return actor;
  }
  return undefined;
}
