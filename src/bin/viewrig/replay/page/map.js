// The level from above or from the side, with the camera's frustum.
"use strict";

/** For each way of looking: the vectors to the right, down the page, and towards the reader. */
const MAP_AXES = {
  above: { right: [1, 0, 0], down: [0, 0, 1], out: [0, 1, 0] },
  beside: { right: [1, 0, 0], down: [0, -1, 0], out: [0, 0, 1] },
};

class LevelMap {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   */
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    this.axes = MAP_AXES.above;
    /** In metres, on the map's plane. */
    this.center = [0, 0];
    this.size = [1, 1];
    this.zoom = 1;
    this.isFollowing = false;
    /** Whether it is as `fit` left it. */
    this.isFitted = true;
    /** Pixels to the metre, and the middle of the canvas, as last drawn. */
    this.scale = 1;
    this.middle = [0, 0];
    /** @type {{ prop: Prop, outline: number[][], width: number }[]} From back to front. */
    this.props = [];
    /** @type {{ place: number[], thing: Actor }[]} */
    this.marks = [];
    /** @type {{ camera?: Camera, points: Vec[] }} */
    this.path = { points: [] };
    /** @type {{ place: number[], thing: Camera }[]} Where the cameras that watch a crowd are. */
    this.watchers = [];
    const { coverage } = replay.data;
    this.coverage = coverage?.cells.length ? new Coverage(coverage) : undefined;
    this.showsCoverage = !!this.coverage;

    // The action: actors and the camera. A backdrop or a vast floor would leave it tiny.
    this.extent = new Extent();
    if (replay.actors.length) this.extent.take(replay.trodden.low).take(replay.trodden.high);
    for (const { series } of [replay.cameras[0], ...replay.watchers]) {
      for (const point of replay.samples(series, 200)) this.extent.take(point);
    }
  }

  /** Whether the action lies in an upright plane, as in a platformer. */
  isFlat() {
    const [, rise, depth] = sub(this.replay.trodden.high, this.replay.trodden.low);
    return rise > 1 && depth < rise / 2;
  }

  /** @param {keyof typeof MAP_AXES} way */
  look(way) {
    this.axes = MAP_AXES[way];
    const props = this.replay.scenery.map((prop) => {
      const vertices = verticesOf(prop);
      const outline = hull(vertices.map((vertex) => this.flat(vertex)));
      const across = outline.map(([x]) => x);
      const front = Math.max(...vertices.map((vertex) => dot(vertex, this.axes.out)));
      return { prop, outline, width: Math.max(...across) - Math.min(...across), front };
    });
    this.props = props.sort((a, b) => a.front - b.front);
    this.fit();
  }

  /** Shows the whole of the action. */
  fit() {
    Object.assign(this, { isFollowing: false, isFitted: true });
    const [low, high] = [this.flat(this.extent.low), this.flat(this.extent.high)];
    this.center = low.map((part, axis) => (part + high[axis]) / 2);
    this.size = low.map((part, axis) => Math.abs(high[axis] - part) * 1.15 + 10);
    this.zoom = 1;
  }

  /**
   * Closes in, and keeps the camera and its target in the middle.
   * @param {Shot} shot
   */
  follow({ position, target }) {
    const reach = Math.max(norm(sub(target, position)) * 2.4, 16);
    Object.assign(this, { isFollowing: true, isFitted: false, size: [reach, reach], zoom: 1 });
  }

  /**
   * @param {number} x In pixels.
   * @param {number} y
   */
  pan(x, y) {
    this.isFitted = false;
    this.center = [this.center[0] - x / this.scale, this.center[1] - y / this.scale];
  }

  /**
   * @param {number} factor
   * @param {number[]} fixed The pixel that stays where it is.
   */
  magnify(factor, [x, y] = this.middle) {
    const zoom = clamp(this.zoom * factor, 0.05, 1e4);
    const share = this.zoom / zoom - 1;
    this.pan((x - this.middle[0]) * share, (y - this.middle[1]) * share);
    this.scale *= zoom / this.zoom;
    this.zoom = zoom;
  }

  /** @param {Vec} point */
  flat(point) {
    return [dot(point, this.axes.right), dot(point, this.axes.down)];
  }

  /** @param {number[]} flat */
  pixel(flat) {
    return flat.map((part, axis) => this.middle[axis] + (part - this.center[axis]) * this.scale);
  }

  /** @param {Vec} point */
  place(point) {
    return this.pixel(this.flat(point));
  }

  /** @param {Moment} moment */
  draw(moment) {
    const pen = freshPen(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    const { position, target } = moment.shot;
    if (this.isFollowing) this.center = this.flat(add(target, sub(position, target), 0.25));
    this.middle = [width / 2, height / 2];
    this.scale = Math.min(width / this.size[0], height / this.size[1]) * this.zoom;
    const step = roundStep(40 / this.scale);

    this.drawGrid(pen, step);
    for (const { prop, outline } of this.props) {
      const points = outline.map((point) => this.pixel(point));
      trace(pen, points, true);
      fill(pen, css(add(scaled(prop.color, 0.3), [11, 14, 21])));
      stroke(pen, css(prop.color, 0.55));
    }
    if (this.showsCoverage && this.axes === MAP_AXES.above) {
      this.coverage?.draw(pen, (point) => this.place(point));
    }
    this.drawShapes(pen, moment.shapes);
    this.drawWatchers(pen, moment);
    this.drawPath(pen, moment.camera);
    pen.globalAlpha = Math.max(1 / moment.views.length, 0.5);
    for (const view of moment.views) {
      this.drawFrustum(pen, view, (moment.panes.length ? view : moment.shot).target);
    }
    pen.globalAlpha = 1;
    this.drawActors(pen, moment);
    this.drawNames(pen, moment);

    const [left, right, y] = [14, 14 + step * this.scale, height - 14];
    const bar = [left, left, right, right].map((x, index) => [x, index % 3 ? y : y - 4]);
    trace(pen, bar);
    stroke(pen, INK.quiet);
    write(pen, `${tidy(step)} m`, [right + 6, y - 2], INK.quiet, "left");
  }

  /**
   * @param {Pen} pen
   * @param {number} step In metres.
   */
  drawGrid(pen, step) {
    const [gap, origin] = [step * this.scale, this.pixel([0, 0])];
    const [width, height] = scaled(this.middle, 2);
    pen.beginPath();
    for (let x = origin[0] % gap; x < width; x += gap) pen.rect(Math.round(x), 0, 1, height);
    for (let y = origin[1] % gap; y < height; y += gap) pen.rect(0, Math.round(y), width, 1);
    fill(pen, "#19202c");
  }

  /**
   * @param {Pen} pen
   * @param {Shape[]} shapes
   */
  drawShapes(pen, shapes) {
    const colorOf = (/** @type {number} */ kind) => css(this.replay.data.kinds[kind].color, 0.9);
    linesByKind(shapes).forEach((lines, kind) => {
      strokeLines(
        pen,
        lines.map((line) => line.map((end) => this.place(end))),
        [[colorOf(kind), 1.2]],
      );
    });
    for (const { kind, numbers } of shapes.filter(({ form }) => form === "sphere")) {
      circle(pen, this.place(numbers), numbers[3] * this.scale || 2.5);
      if (numbers[3]) stroke(pen, colorOf(kind));
      else fill(pen, colorOf(kind));
    }
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  drawPath(pen, camera) {
    if (this.path.camera !== camera) {
      this.path = { camera, points: this.replay.samples(camera.series, 400) };
    }
    const points = this.path.points.map((point) => this.place(point));
    trace(pen, points);
    pen.setLineDash([2, 4]);
    stroke(pen, "#e5eaf266");
    pen.setLineDash([]);
  }

  /**
   * As far as a little past the target, since the far plane is off the map.
   * @param {Pen} pen
   * @param {View} view
   * @param {Vec} target
   */
  drawFrustum(pen, view, target) {
    const reach = Math.max(seenFrom(view, target)[2] * 1.4, 50 / this.scale);
    const depth = clamp(reach, view.near, view.far);
    const [near, far] = [view.near, depth].map((at) =>
      CORNERS.map((corner) => this.place(inWorld(view, corner, at))),
    );
    const [x, y] = this.place(view.position);
    const radius = Math.max(...far.map((corner) => Math.hypot(corner[0] - x, corner[1] - y)));
    const beam = pen.createRadialGradient(x, y, 0, x, y, radius);
    beam.addColorStop(0, "#f8fafc59");
    beam.addColorStop(1, "#f8fafc08");
    trace(pen, hull([...near, ...far]), true);
    Object.assign(pen, { fillStyle: beam }).fill();
    stroke(pen, "#f8fafc80");
    circle(pen, [x, y], 4.5);
    fill(pen, "#f8fafc");
    stroke(pen, INK.page, 1.5);
  }

  /**
   * The other cameras that watch a crowd, faintly.
   * @param {Pen} pen
   * @param {Moment} moment
   */
  drawWatchers(pen, { frame, camera }) {
    pen.globalAlpha = 0.35;
    this.watchers = this.replay.watchers.flatMap((watcher) => {
      const shot = this.replay.shot(watcher.series, frame);
      if (shot && watcher !== camera) this.drawFrustum(pen, shot, shot.target);
      return shot ? { place: this.place(shot.position), thing: watcher } : [];
    });
    pen.globalAlpha = 1;
  }

  /**
   * @param {Pen} pen
   * @param {Moment} moment
   */
  drawActors(pen, { frame, actors, camera }) {
    this.marks = actors.map(({ actor, feet, color }) => {
      const place = this.place(add(feet, [0, actor.height / 2, 0]));
      const least = actor.hero || actor === camera.actor ? 5 : actors.length > 300 ? 2 : 3.5;
      circle(pen, place, Math.max(actor.height * 0.16 * this.scale, least));
      const cameras = this.showsCoverage ? actor.covered?.at(frame)?.[0] : undefined;
      fill(pen, css(cameras === undefined ? color : COVERAGE_COLORS[Math.min(cameras, 2)]));
      stroke(pen, INK.page);
      return { place, thing: actor };
    });
  }

  /**
   * @param {Pen} pen
   * @param {Moment} moment
   */
  drawNames(pen, { shapes, camera }) {
    const captions = new Captions(pen);
    for (const { place, thing } of this.watchers) {
      captions.add(thing.name, [place[0], place[1] - 14], thing === camera ? INK.text : INK.quiet);
    }
    for (const { place, thing } of this.marks) {
      if (this.replay.isCrowd && thing !== camera.actor) continue;
      captions.add(thing.name, [place[0], place[1] - 14], INK.text);
    }
    for (const shape of shapes.filter(({ form }) => form === "label")) {
      const color = css(paler(this.replay.data.kinds[shape.kind].color));
      // A score is written above the mark of its camera.
      const [x, y] = this.place(shape.numbers);
      const rise = shape.kind === this.replay.kind("score") ? 11 : 0;
      captions.add(this.replay.text(shape), [x, y - rise], color);
    }
    for (const { prop, width } of this.props) {
      const fits = prop.name && pen.measureText(prop.name).width < width * this.scale;
      if (fits) captions.add(prop.name, this.place(prop.position), INK.quiet);
    }
  }
}
