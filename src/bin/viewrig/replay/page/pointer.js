// What the pointer does on the view, the map and the timeline, and the hint beside it.
"use strict";

/** In pixels: how near to a mark on the map is on it, and how long a drag is no click. */
const MARK_REACH = 20;
const LEAST_DRAG = 4;

/** @typedef {{ hints: Hint[], camera?: Camera }} Found What is under the pointer, and the camera that a click picks. */

/** @type {(event: MouseEvent) => number[]} */
const placeOf = ({ offsetX, offsetY }) => [offsetX, offsetY];

/**
 * @param {Replay} replay
 * @param {Actor | undefined} actor
 * @returns {Found}
 */
function foundActor({ cameras, isCrowd }, actor) {
  if (!actor) return { hints: [] };
  const camera = cameras.find((camera) => camera.actor === actor);
  return { hints: [{ text: isCrowd ? `walker ${actor.name}` : actor.name }], camera };
}

/**
 * Shows some lines beside a point of the window.
 * @param {Hint[]} hints
 * @param {MouseEvent} event
 */
function showHints(hints, { clientX, clientY }) {
  const tip = element("tip");
  tip.hidden = !hints.length;
  tip.replaceChildren(
    ...hints.map(({ text, color }) =>
      color ? swatch(create("li", text), color) : create("li", text),
    ),
  );
  const x = Math.min(clientX + 12, document.documentElement.clientWidth - tip.offsetWidth - 4);
  const above = clientY - tip.offsetHeight - 10;
  tip.style.translate = `${x}px ${above < 0 ? clientY + 20 : above}px`;
}

/**
 * Names what is under the pointer, even as the replay moves beneath it, and picks it on a click.
 * @param {Player} player
 * @param {HTMLCanvasElement} canvas
 * @param {(place: number[]) => Found} find
 */
function wireHover(player, canvas, find) {
  /** @type {{ event: MouseEvent, place: number[] } | undefined} */
  let pointer;
  let dragged = 0;
  const update = () => {
    if (!pointer) return;
    const { hints, camera } = find(pointer.place);
    showHints(hints, pointer.event);
    canvas.style.cursor = camera ? "pointer" : "";
  };
  canvas.addEventListener("pointerdown", () => (dragged = 0));
  canvas.addEventListener("pointermove", (event) => {
    dragged += Math.hypot(event.movementX, event.movementY);
    pointer = { event, place: placeOf(event) };
    update();
  });
  canvas.addEventListener("pointerleave", () => {
    pointer = undefined;
    element("tip").hidden = true;
  });
  canvas.addEventListener("click", (event) => {
    const { camera } = find(placeOf(event));
    if (camera && dragged < LEAST_DRAG) player.choose(camera);
  });
  player.addEventListener("draw", update);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(place: number[], start: number[], last: number[]) => void} drag
 */
function wireDrag(canvas, drag) {
  let [start, last] = [
    [0, 0],
    [0, 0],
  ];
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    start = last = placeOf(event);
    drag(start, start, last);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    drag(placeOf(event), start, last);
    last = placeOf(event);
  };
}

/** @param {Player} player */
function wirePointer(player) {
  const { replay, map, timeline } = player;
  wireHover(player, canvasOf("overlay"), (place) => {
    const { shown } = player;
    return foundActor(replay, shown && actorAt(replay, shown.moment, shown.regions, place));
  });

  wireHover(player, timeline.canvas, ([x]) => ({
    hints: x < MARGIN.left ? [] : timeline.hintsAt(x),
  }));
  wireDrag(timeline.canvas, ([x]) => player.seek(timeline.frameAt(x)));

  wireHover(player, map.canvas, (place) => {
    const camera = nearest(map.watchers, place, MARK_REACH);
    if (camera) return { hints: [{ text: camera.name }], camera };
    return foundActor(replay, nearest(map.marks, place, MARK_REACH));
  });
  wireDrag(map.canvas, ([x, y], start, last) => {
    if (x === last[0] && y === last[1]) return;
    map.isFollowing &&= Math.hypot(x - start[0], y - start[1]) < LEAST_DRAG;
    map.pan(x - last[0], y - last[1]);
    player.redraw();
  });
  map.canvas.onwheel = (event) => {
    event.preventDefault();
    map.magnify(Math.exp(-clamp(event.deltaY, -200, 200) / 500), placeOf(event));
    player.redraw();
  };

  // What is clicked gives up the focus, so that Space and the arrows go on driving the replay.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    const isControl = focused instanceof HTMLButtonElement || focused instanceof HTMLCanvasElement;
    if (detail && isControl) focused.blur();
  });
}
