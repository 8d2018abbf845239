// Actors as walking figures. Only their poses are recorded; the rest is for show.
"use strict";

/** Figures beyond so many, counted from the camera, are drawn without limbs. */
const DETAILED_FIGURES = 80;

/**
 * The way that an actor last moved, or else first will, and its speed in metres a second.
 * @param {Replay} replay
 * @param {Actor} actor
 * @param {number} frame
 */
function gaitOf(replay, { series }, frame) {
  for (let reach = 6; ; reach *= 2) {
    const from = Math.max(frame - reach, series.first);
    const to = Math.min(frame + (from === series.first ? reach : 6), series.end - 1);
    const [before, after] = [from, to].map(
      (end) => series.at(end) ?? series.at(frame) ?? [0, 0, 0],
    );
    const [x, , z] = sub(after, before);
    const distance = Math.hypot(x, z);
    if (distance > 0.02) {
      const speed = reach === 6 ? distance / (replay.time(to) - replay.time(from)) : 0;
      return { yaw: Math.atan2(-x, -z), speed };
    }
    if (from === series.first && to === series.end - 1) return { yaw: 0, speed: 0 };
  }
}

/**
 * The solids of a frame's actors.
 * @param {Replay} replay
 * @param {Moment} moment
 * @returns {(Solid & { actor: Actor })[]}
 */
function figuresOf(replay, { actors, frame, views: [{ position: eye }] }) {
  const nearestFirst = actors
    .map((one) => ({ ...one, offset: sub(eye, one.feet) }))
    .sort((a, b) => norm(a.offset) - norm(b.offset));
  return nearestFirst.flatMap(({ actor, feet, color, offset }, rank) => {
    const { height, body } = actor;
    const isDetailed = rank < DETAILED_FIGURES;
    const stance = actor.stances?.at(frame);
    const gait = isDetailed && !stance ? gaitOf(replay, actor, frame) : { yaw: 0, speed: 0 };
    const facing = stance?.slice(0, 4) ?? about([0, 1, 0], gait.yaw);
    const speed = stance?.[4] ?? gait.speed;
    const position = add(feet, rotate(facing, [0, height / 2, 0]));
    if (body) return [{ ...body, position, rotation: facing, color, actor }];

    const [x, y, z] = rotate(inverse(facing), offset);
    if (Math.hypot(x, z) < height * 0.2 && y < height * 1.1 && y > 0) return [];
    /**
     * A part that hangs from `joint`. Lengths are shares of the figure's height.
     * @type {(joint: Vec, half: Vec, shade: number, swing?: number) => Solid & { actor: Actor }}
     */
    const part = (joint, half, shade, swing = 0) => {
      const rotation = compose(facing, about([1, 0, 0], swing));
      const middle = add(rotate(facing, joint), rotate(rotation, [0, -half[1], 0]));
      return {
        actor,
        solid: "limb",
        position: add(feet, middle, height),
        rotation,
        half: scaled(half, height),
        color: color.map((channel) => Math.min(channel * shade, 255)),
      };
    };
    const head = part([0, 1, 0], [0.068, 0.078, 0.07], 1.12);
    if (!isDetailed) return [head, part([0, 0.83, 0], [0.11, 0.415, 0.11], 1)];

    const stride = Math.sin(
      replay.time(frame) * 7 + actor.series.first + replay.actors.indexOf(actor),
    );
    const swing = stride * Math.min(speed * 0.3, 0.6);
    return [
      head,
      part([0, 0.95, -0.04], [0.054, 0.02, 0.04], 0.25),
      part([0, 0.835, 0], [0.112, 0.205, 0.072], 1),
      ...[-1, 1].flatMap((side) => [
        part([side * 0.054, 0.51, 0], [0.047, 0.255, 0.05], 0.72, side * swing),
        part([side * 0.138, 0.8, 0], [0.033, 0.18, 0.036], 0.9, -side * swing),
      ]),
    ];
  });
}
