// The moment and the camera that are shown, and the loop that draws them.
"use strict";

/** The longest wait for a crowd's next frame while nobody is there, in seconds. */
const LONGEST_WAIT = 2;

/** It sends `move` when the user changes the moment or the camera, and `draw` after each frame. */
class Player extends EventTarget {
  /** @param {Replay} replay */
  constructor(replay) {
    super();
    this.replay = replay;
    this.map = new LevelMap(canvasOf("map"), replay);
    this.timeline = new Timeline(canvasOf("timeline"), replay);
    this.world = this.startWorld();
    this.warnings = new WarningList(replay, (warning) => this.goTo(warning));
    this.picker = new Picker(
      [...replay.cameras].sort((a, b) => byName(a.name, b.name)),
      (camera, frame) => this.choose(camera, frame),
      () => this.frame,
    );
    /** The camera that the timeline and the warnings are about. */
    this.chosen = replay.cameras[0];
    /** Whether it stays so while its walker is away. */
    this.isPinned = false;
    /** The one that is seen through, which stands in while the chosen one is away. */
    this.camera = this.chosen;
    this.frame = 0;
    /** In seconds. It runs on between frames. */
    this.time = replay.time(0);
    this.isPlaying = false;
    /** @type {number | undefined} When the last frame was played, in milliseconds. */
    this.playedAt = undefined;
    this.isDue = false;
    /** @type {Set<number>} The kinds of shape that the legend has turned off. */
    this.hidden = new Set();
    /** @type {{ moment: Moment, regions: Region[] } | undefined} What the stage shows. */
    this.shown = undefined;
    this.listed = "";
    /** The lens pane keeps its shape even if the lens does not. */
    const first = replay.moment(this.camera, this.camera.series.first);
    this.aspect = first ? aspectOfAll(first) : 1;
    this.follow(this.chosen);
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
    this.moved();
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
   * Goes on or back by some frames. A step back then always undoes it, whoever has come or gone.
   * @param {number} frames
   */
  step(frames) {
    this.isPinned = true;
    this.seek(this.frame + frames);
  }

  /**
   * As `step`, by a time.
   * @param {number} seconds
   */
  skip(seconds) {
    const { replay, frame } = this;
    this.step(replay.nearestFrame(replay.time(frame) + seconds) - frame || Math.sign(seconds));
  }

  /** @param {Warning} warning */
  goTo({ first, owner }) {
    this.seek(first);
    if (owner) this.choose(owner, first);
  }

  /**
   * Sees through a camera, at the frame of its stay that is nearest to `frame`.
   * @param {Camera} camera
   */
  choose(camera, frame = this.frame) {
    const within = clamp(frame, camera.series.first, camera.series.end - 1);
    if (within !== this.frame)
      Object.assign(this, { frame: within, time: this.replay.time(within) });
    this.pin(camera);
  }

  /**
   * Chooses a camera, whether or not it is in this frame.
   * @param {Camera} camera
   */
  pin(camera) {
    this.isPinned = true;
    this.follow(camera);
    this.moved();
  }

  /** @param {Camera} camera */
  follow(camera) {
    this.chosen = camera;
    this.picker.show(camera);
    this.timeline.follow(camera);
    this.warnings.follow(camera);
  }

  /** Finds the camera to see through. If it has gone, the one that stays longest takes over. */
  settle() {
    const isHere = (/** @type {Camera} */ { series }) => series.spans(this.frame);
    if (isHere(this.chosen)) this.camera = this.chosen;
    else if (!isHere(this.camera)) {
      const present = this.replay.cameras.filter(isHere);
      this.camera = present.sort((a, b) => b.series.end - a.series.end)[0] ?? this.camera;
    }
    if (!this.isPinned && this.camera !== this.chosen) this.follow(this.camera);
  }

  moved() {
    this.settle();
    this.redraw();
    this.dispatchEvent(new Event("move"));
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
    this.settle();
    this.redraw();
  }

  draw() {
    const { replay, frame } = this;
    const moment = replay.moment(this.camera, frame);
    if (!moment) return;
    moment.shapes = moment.shapes.filter(({ kind }) => !this.hidden.has(kind));
    moment.labels = moment.labels.filter(({ kind }) => !this.hidden.has(kind));

    const stage = element("stage");
    const regions = regionsFor(moment, stage);
    this.world?.draw(moment, regions);
    const pen = freshPen(canvasOf("overlay"));
    moment.views.forEach((view, index) => {
      const overlay = new Overlay(pen, view, regions[index]);
      // Two eyes, and two panes that join, show one director.
      const pane = moment.panes.length && !moment.divider ? index : 0;
      const shapes = moment.shapes.filter((shape) => shape.pane === pane);
      overlay.draw(replay, shapes, moment.panes.length ? view : moment.shot);
    });
    drawBorders(pen, moment, regions);
    this.map.draw(moment);
    this.timeline.draw(moment);
    this.warnings.mark(frame);
    this.describe(moment);
    this.shown = { moment, regions };
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {Moment} moment */
  describe({ frame, views: [shot], labels, camera, divider }) {
    const { replay, chosen } = this;
    element("time").textContent = `${replay.time(frame).toFixed(3)} s`;
    element("frame").textContent = `frame ${frame}`;
    element("timeline").setAttribute("aria-valuenow", String(frame));
    element("timeline").setAttribute("aria-valuetext", `${replay.time(frame).toFixed(3)} s`);
    const stay = spanText(replay.time(chosen.series.first), replay.time(chosen.series.end - 1));
    const away = `${titleOf(chosen)} is here only from ${stay}; this is ${titleOf(camera)}`;
    tell("away", camera === chosen ? "" : away);
    element("follow").setAttribute("aria-pressed", String(this.map.isFollowing));

    const [, , bottom, top] = shot.edges;
    const degrees = ((Math.atan(top) - Math.atan(bottom)) * 180) / Math.PI;
    element("readout").textContent = [
      ...(camera.name ? [titleOf(camera)] : []),
      ...shot.position.map((part, axis) => `${"xyz"[axis]} ${part.toFixed(2)}`),
      shot.orthographic ? `height ${(top - bottom).toFixed(1)} m` : `fov ${degrees.toFixed(1)}°`,
      ...(divider ? [`split ${(divider.amount * 100).toFixed(0)}%`] : []),
    ].join("   ");

    const listed = JSON.stringify(labels);
    if (listed === this.listed) return;
    this.listed = listed;
    const items = labels.map(({ kind, text, color }) =>
      swatch(create("li", text), color ?? replay.data.kinds[kind].color),
    );
    element("labels").replaceChildren(...items);
  }
}
