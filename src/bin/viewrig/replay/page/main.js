// The controls, and the loop that draws.
"use strict";

/** The longest wait for a crowd's next frame while nobody is there, in seconds. */
const LONGEST_WAIT = 2;
const LISTED_WARNINGS = 500;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLCanvasElement} */
const canvasOf = (id) => /** @type {HTMLCanvasElement} */ (element(id));
/** @type {(id: string) => HTMLSelectElement} */
const selectOf = (id) => /** @type {HTMLSelectElement} */ (element(id));
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(tag: string, textContent: string) => HTMLElement} Names only ever go in as text. */
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

class Player {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.map = new LevelMap(canvasOf("map"), replay);
    this.timeline = new Timeline(canvasOf("timeline"), replay);
    this.world = this.startWorld();
    this.camera = replay.cameras[0];
    this.frame = 0;
    /** In seconds. It runs on between frames. */
    this.time = replay.time(0);
    this.isPlaying = false;
    /** @type {number | undefined} When the last frame was played, in milliseconds. */
    this.playedAt = undefined;
    this.isDue = false;
    /** @type {Set<number>} The kinds of shape that the legend has turned off. */
    this.hidden = new Set();
    /** @type {{ place: number[], thing: Actor }[]} Where the actors are in the view. */
    this.marks = [];
    this.listed = "";
    /** The lens pane keeps its shape even if the lens does not. */
    const first = replay.moment(this.camera, this.camera.series.first);
    this.aspect = first ? aspectOfAll(first) : 1;
  }

  startWorld() {
    const gl = canvasOf("world").getContext("webgl2");
    element("trouble").hidden = !!gl;
    return gl && new World(gl, this.replay);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    Object.assign(this, { isPlaying, playedAt: undefined });
    element("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.redraw();
  }

  /**
   * Goes to a frame, and waits there.
   * @param {number} frame
   */
  seek(frame) {
    this.frame = clamp(frame, 0, this.replay.frames - 1);
    this.time = this.replay.time(this.frame);
    this.play(false);
  }

  /**
   * Sees through a camera, from its first frame if it is not in this one.
   * @param {Camera} camera
   */
  choose(camera) {
    const { replay } = this;
    this.camera = camera;
    if (!camera.series.spans(this.frame)) {
      this.frame = camera.series.first;
      this.time = replay.time(this.frame);
    }
    selectOf("walker").selectedIndex = replay.cameras.indexOf(camera);
    const warnings = replay.warnings(camera);
    this.timeline.follow(camera, warnings);
    element("count").textContent = String(warnings.length);
    element("count").classList.toggle("none", !warnings.length);
    const buttons = warnings.slice(0, LISTED_WARNINGS).map(({ time, camera, text }) => {
      const button = create("button", text);
      button.prepend(create("small", [`${time.toFixed(2)} s`, camera].filter(Boolean).join(" · ")));
      button.onclick = () => this.seek(replay.frameAt(time));
      return button;
    });
    element("warnings").replaceChildren(...buttons);
    this.redraw();
  }

  /** @param {Actor | undefined} actor */
  chooseWalker(actor) {
    const camera = actor && this.replay.cameras.find((camera) => camera.actor === actor);
    if (camera) this.choose(camera);
  }

  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame((now) => {
      this.isDue = false;
      if (this.isPlaying) this.advance(now);
      this.draw();
    });
  }

  /** @param {number} now In milliseconds. */
  advance(now) {
    const { replay } = this;
    const seconds = Math.min((now - (this.playedAt ?? now)) / 1000, 0.25);
    this.playedAt = now;
    this.time += seconds * Number(selectOf("rate").value);
    if (this.frame === replay.frames - 1) this.time = replay.time(0);
    else this.time = Math.max(this.time, replay.time(this.frame + 1) - LONGEST_WAIT);
    this.frame = replay.frameAt(this.time);
    this.redraw();
  }

  draw() {
    const { replay, frame } = this;
    if (!this.camera.series.spans(frame)) {
      // The walker has gone, so the one that stays longest takes over.
      const present = replay.cameras.filter(({ series }) => series.spans(frame));
      const [next] = present.sort((a, b) => b.series.end - a.series.end);
      if (next) this.choose(next);
    }
    const moment = replay.moment(this.camera, frame);
    if (!moment) return;
    moment.shapes = moment.shapes.filter(({ kind }) => !this.hidden.has(kind));
    moment.labels = moment.labels.filter(({ kind }) => !this.hidden.has(kind));

    const stage = element("stage");
    const regions = regionsFor(moment, stage);
    this.world?.draw(moment, regions);
    const pen = freshPen(canvasOf("overlay"));
    this.marks = moment.views.flatMap((view, index) => {
      const overlay = new Overlay(pen, view, regions[index]);
      // Two eyes, and two panes that join, show one director.
      const pane = moment.panes.length && !moment.divider ? index : 0;
      const shapes = moment.shapes.filter((shape) => shape.pane === pane);
      overlay.draw(replay, shapes, moment.panes.length ? view : moment.shot);
      return moment.actors.flatMap(({ actor, feet }) => {
        const place = overlay.place(add(feet, [0, actor.height * 0.6, 0]));
        return place ? { place, thing: actor } : [];
      });
    });
    drawBorders(pen, moment, regions);
    this.map.draw(moment);
    this.timeline.draw(moment);
    this.describe(moment);
  }

  /** @param {Moment} moment */
  describe({ frame, views: [shot], labels, camera, divider }) {
    const { replay } = this;
    element("time").textContent = `${replay.time(frame).toFixed(3)} s`;
    element("frame").textContent = `frame ${frame}`;
    element("timeline").setAttribute("aria-valuenow", String(frame));
    element("follow").setAttribute("aria-pressed", String(this.map.isFollowing));

    const [, , bottom, top] = shot.edges;
    const degrees = ((Math.atan(top) - Math.atan(bottom)) * 180) / Math.PI;
    element("readout").textContent = [
      ...(camera.actor ? [`walker ${camera.name}`] : camera.name ? [camera.name] : []),
      ...shot.position.map((part, axis) => `${"xyz"[axis]} ${part.toFixed(2)}`),
      shot.orthographic ? `height ${(top - bottom).toFixed(1)} m` : `fov ${degrees.toFixed(1)}°`,
      ...(divider ? [`split ${(divider.amount * 100).toFixed(0)}%`] : []),
    ].join("   ");

    const listed = JSON.stringify(labels);
    if (listed === this.listed) return;
    this.listed = listed;
    const items = labels.map(({ kind, text }) => this.swatch(create("li", text), kind));
    element("labels").replaceChildren(...items);
  }

  /**
   * @param {HTMLElement} item
   * @param {number} kind
   */
  swatch(item, kind) {
    item.style.setProperty("--kind", css(this.replay.data.kinds[kind].color));
    return item;
  }
}

/** @param {Player} player */
function wireTransport(player) {
  const { replay, timeline } = player;
  element("play").onclick = () => player.play(!player.isPlaying);
  element("back").onclick = () => player.seek(player.frame - 1);
  element("forward").onclick = () => player.seek(player.frame + 1);
  const { canvas } = timeline;
  canvas.setAttribute("aria-valuemax", String(replay.frames - 1));
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    player.seek(timeline.frameAt(event.offsetX));
  };
  canvas.onpointermove = (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) player.seek(timeline.frameAt(event.offsetX));
  };
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey) return;
    const step = shiftKey ? 10 : 1;
    const [ArrowLeft, ArrowRight] = [player.frame - step, player.frame + step];
    const frame = { ArrowLeft, ArrowRight, Home: 0, End: replay.frames }[key];
    if (frame !== undefined) player.seek(frame);
    else if (key === " " && !(target instanceof HTMLButtonElement)) player.play(!player.isPlaying);
    else return;
    event.preventDefault();
  });
  // A clicked button gives up the focus, so that Space goes on meaning play.
  addEventListener("click", ({ detail }) => {
    if (detail && document.activeElement instanceof HTMLButtonElement)
      document.activeElement.blur();
  });
}

/** @param {Player} player */
function wireMap(player) {
  const { map } = player;
  const ways = /** @type {const} */ (["above", "beside"]);
  for (const way of ways) {
    element(way).onclick = () => {
      for (const other of ways) element(other).setAttribute("aria-pressed", String(other === way));
      map.look(way);
      player.redraw();
    };
  }
  element(map.isFlat() ? "beside" : "above").click();
  element("fit").onclick = () => {
    map.fit();
    player.redraw();
  };
  element("follow").onclick = () => {
    const shot = player.replay.shot(player.camera.series, player.frame);
    if (shot && !map.isFollowing) map.follow(shot);
    else map.isFollowing = false;
    player.redraw();
  };
  let dragged = 0;
  map.canvas.onpointerdown = (event) => {
    map.canvas.setPointerCapture(event.pointerId);
    dragged = 0;
  };
  map.canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
    if (!map.canvas.hasPointerCapture(pointerId)) return;
    dragged += Math.hypot(movementX, movementY);
    map.isFollowing &&= dragged < 4;
    map.pan(movementX, movementY);
    player.redraw();
  };
  map.canvas.onclick = (event) => {
    if (dragged >= 4) return;
    const watcher = nearest(map.watchers, event, 20);
    if (watcher) player.choose(watcher);
    else player.chooseWalker(nearest(map.marks, event, 20));
  };
  map.canvas.onwheel = (event) => {
    event.preventDefault();
    map.magnify(event);
    player.redraw();
  };
}

/** @param {Player} player */
function wireCoverage(player) {
  const { map } = player;
  const [chip, list] = [element("coverage"), element("shares")];
  chip.hidden = !map.coverage;
  chip.onclick = () => {
    map.showsCoverage = !map.showsCoverage;
    chip.setAttribute("aria-pressed", String(map.showsCoverage));
    list.hidden = !map.showsCoverage;
    player.redraw();
  };
  map.coverage?.shares.forEach((share, cameras) => {
    // Rounded down, as in the command's summary.
    const percent = Math.floor(share * 1e4 + 1e-9) / 100;
    const item = create("li", `${COVERAGE_NAMES[cameras]} ${percent.toFixed(2)}%`);
    item.style.setProperty("--kind", css(COVERAGE_COLORS[cameras]));
    list.append(item);
  });
}

/** @param {Player} player */
function wireView(player) {
  const { replay, hidden } = player;
  for (const kind of replay.kindsInUse()) {
    const chip = player.swatch(create("button", replay.data.kinds[kind].name), kind);
    chip.className = "chip";
    chip.setAttribute("aria-pressed", "true");
    chip.onclick = () => {
      if (!hidden.delete(kind)) hidden.add(kind);
      chip.setAttribute("aria-pressed", String(!hidden.has(kind)));
      player.redraw();
    };
    element("legend").append(chip);
  }
  element("overlay").onclick = (event) => player.chooseWalker(nearest(player.marks, event, 60));
  const picker = selectOf("walker");
  picker.append(...replay.cameras.map(({ name }) => create("option", name)));
  picker.onchange = () => player.choose(replay.cameras[picker.selectedIndex]);
  if (replay.watchers.length) element("picks").textContent = "Camera";
  element("picker").hidden = !replay.isCrowd;

  element("world").addEventListener("webglcontextlost", (event) => event.preventDefault());
  element("world").addEventListener("webglcontextrestored", () => {
    player.world = player.startWorld();
    player.redraw();
  });
  const layOut = () => {
    // The legend wraps to the width, which changes the height; twice is enough to settle.
    for (const _ of upTo(2)) {
      const width = element("stage").clientHeight * player.aspect + 2;
      element("panes").style.setProperty("--lens-width", `clamp(40%, ${width}px, 72%)`);
    }
    player.redraw();
  };
  addEventListener("resize", layOut);
  layOut();
}

/**
 * `#t=SECONDS` waits at a time, and `#walker=ID` or `#camera=NAME` picks a camera.
 * @param {Player} player
 */
function followLink(player) {
  const { replay } = player;
  const link = new URLSearchParams(location.hash.slice(1));
  const time = Number(link.get("t") ?? NaN);
  if (!Number.isNaN(time)) player.seek(replay.frameAt(time));
  player.chooseWalker(replay.actors.find(({ name }) => name === link.get("walker")));
  const watcher = replay.watchers.find(({ name }) => name === link.get("camera"));
  if (watcher) player.choose(watcher);
}

/** @param {Replay} replay */
function start(replay) {
  const { title, note } = replay.data;
  document.title = `${title} · viewrig`;
  element("title").textContent = title;
  element("note").textContent = note;
  if (!replay.cameras.length) return undefined;
  const cameras = replay.isCrowd ? replay.cameras.length : replay.weights.length;
  const people =
    replay.isCrowd && !replay.watchers.length
      ? "click a walker to see through its camera"
      : counted(replay.actors.length, replay.isCrowd ? "walker" : "actor");
  element("facts").textContent = `${counted(cameras, "camera")} · ${people}`;

  document.body.classList.toggle("scored", replay.scores.length > 0);
  const player = new Player(replay);
  wireTransport(player);
  wireMap(player);
  wireCoverage(player);
  wireView(player);
  player.choose(player.camera);
  player.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  followLink(player);
  addEventListener("hashchange", () => followLink(player));
  return player;
}

const player = start(new Replay(JSON.parse(element("data").textContent ?? "")));
