// What was recorded, frame by frame. Nothing here is simulated or blended.
"use strict";

/** @typedef {number[]} Color Red, green and blue, from 0 to 255. */
/** @typedef {{ kind: number, text: string, color?: Color }} Label Its kind gives it a colour if it has none. */
/** @typedef {{ time: number, until: number, camera: string, text: string }} WarningData */
/** @typedef {WarningData & { first: number, last: number, owner: Camera | undefined }} Warning With its frames, and its camera in a crowd. */
/** @typedef {View & { target: Vec, cut: boolean, status: number }} Shot */
/** @typedef {{ name: string, height: number, hero: boolean, color: Color, series: Series } & Build} Actor */
/** @typedef {{ body: Pick<Solid, "solid" | "half"> | null, stances: Series | null, covered: Series | undefined }} Build */
/** @typedef {{ name: string, series: Series }} Named */
/** @typedef {Named & { eyes: Series[], actor: Actor | undefined, boxes: Named[] | undefined }} Camera */
/** @typedef {{ player: Actor, shot: Shot, rect: number[], place: number }} Pane */
/** @typedef {{ point: number[], normal: number[], amount: number }} Divider */
/** @typedef {"time" | "shot" | "actor" | "stance" | "weight" | "score" | "shape" | "span" | "pane" | "divider" | "count" | "box"} Scaled */

/**
 * @typedef {object} Solid
 * @property {"box" | "sphere" | "cylinder" | "limb"} solid
 * @property {Vec} position
 * @property {Quat} rotation
 * @property {Vec} half Half its size.
 * @property {Color} color
 */

/** @typedef {Solid & { name: string }} Prop */

/**
 * @typedef {object} Data What `data.rs` writes.
 * @property {string} title
 * @property {string} note
 * @property {string | null} edition Set with `--watch`.
 * @property {number} start
 * @property {Record<Scaled, number[]>} scales
 * @property {SeriesData} times
 * @property {{ name: string, color: Color }[]} kinds
 * @property {(Omit<Prop, "color"> & { color: Color | null })[]} scenery
 * @property {{ name: string, series: SeriesData, eyes: SeriesData[], walks?: boolean, boxes?: { name: string, series: SeriesData }[] }[]} cameras
 * @property {(Omit<Actor, "color" | "series" | "stances" | "covered"> & { color: Color | null, series: SeriesData, stances: SeriesData | null, covered?: SeriesData })[]} actors
 * @property {boolean} crowd
 * @property {CoverageData | null} coverage
 * @property {{ name: string, series: SeriesData }[]} weights
 * @property {{ name: string, series: SeriesData }[]} scores
 * @property {{ panes: { name: string, shots: SeriesData, rects: SeriesData }[], divider: SeriesData }} screen
 * @property {GroupData[]} shapes
 * @property {number | null} shapesEnd The first frame whose shapes there was no room for.
 * @property {string[]} texts
 * @property {Label[][]} statuses
 * @property {WarningData[]} warnings
 * @property {{ name: string, warnings: number, cameras: number, share: number }[]} faults
 */

/**
 * @typedef {object} Moment One frame, through one camera.
 * @property {number} frame
 * @property {Camera} camera
 * @property {Shot} shot
 * @property {Shot[]} views The eyes or the panes, or else the shot.
 * @property {Pane[]} panes Those of a split screen.
 * @property {Divider | undefined} divider Between two panes that each cover the screen.
 * @property {{ actor: Actor, feet: Vec, color: Color }[]} actors
 * @property {Shape[]} shapes
 * @property {Label[]} labels
 */

const LISTED_SCORES = 4;

const BOX_COLOR = [163, 230, 53];
const HERO_COLOR = [251, 191, 36];
const STONE_COLOR = [132, 144, 166];
const CREATURE_COLOR = [226, 92, 98];
const WALKER_COLORS = [
  [110, 168, 224],
  [104, 196, 186],
  [164, 148, 226],
  [218, 138, 160],
  [186, 198, 216],
];

/** The first cameras' colours. White text can be read on each. */
const CAMERA_COLORS = [
  [36, 132, 182],
  [188, 80, 100],
  [124, 100, 200],
  [34, 146, 108],
  [176, 130, 28],
  [176, 92, 176],
  [104, 140, 40],
];

/**
 * @param {number} index
 * @returns {Color}
 */
function cameraColor(index) {
  // Later hues are a golden angle apart, at three levels of lightness.
  const channel = (/** @type {number} */ third) =>
    Math.round(92 + 22 * (index % 3) + 66 * Math.cos(index * 2.39996 + (third * 2 * Math.PI) / 3));
  return CAMERA_COLORS[index] ?? upTo(3).map(channel);
}

const COLLATOR = new Intl.Collator("en", { numeric: true });
/** @type {(a: string, b: string) => number} Numbers go by their value, within a name too. */
const byName = (a, b) => Number(a) - Number(b) || COLLATOR.compare(a, b);
/** @type {(camera: Camera) => string} */
const titleOf = ({ name, actor }) => (actor ? `walker ${name}` : name);

class Replay {
  /** @param {Data} data */
  constructor(data) {
    const { scales } = data;
    this.data = data;
    this.times = new Series(data.times, scales.time);
    this.frames = this.times.end;
    this.isCrowd = data.crowd;
    data.kinds.push({ name: "box", color: BOX_COLOR });
    /** @type {Prop[]} */
    this.scenery = data.scenery.map((prop) => ({ ...prop, color: prop.color ?? STONE_COLOR }));
    /** @type {Actor[]} */
    this.actors = data.actors.map((actor, index) => {
      const other = this.isCrowd ? WALKER_COLORS[index % WALKER_COLORS.length] : CREATURE_COLOR;
      const color = actor.color ?? (actor.hero ? HERO_COLOR : other);
      const stances = actor.stances && new Series(actor.stances, scales.stance);
      const covered = actor.covered && new Series(actor.covered, scales.count);
      return { ...actor, color, stances, covered, series: new Series(actor.series, scales.actor) };
    });
    const actors = new Map(this.actors.map((actor) => [actor.name, actor]));
    /** @type {Camera[]} */
    this.cameras = data.cameras.map(({ name, series, eyes, walks, boxes }) => ({
      name,
      boxes: boxes?.map((box) => ({ name: box.name, series: new Series(box.series, scales.box) })),
      series: new Series(series, scales.shot),
      eyes: eyes.map((eye) => new Series(eye, scales.shot)),
      actor: walks ? actors.get(name) : undefined,
    }));
    this.cameras.sort((a, b) => a.series.first - b.series.first || byName(a.name, b.name));
    /** Those of a scene that watch a crowd. */
    this.watchers = this.isCrowd ? this.cameras.filter(({ actor }) => !actor) : [];
    const weights = [...data.weights].sort((a, b) => a.series[0] - b.series[0]);
    const names = [...new Set([...weights, ...data.scores].map(({ name }) => name))];
    /** @type {(scales: number[]) => (data: Data["weights"][0]) => Named & { color: Color }} */
    const colored =
      (scales) =>
      ({ name, series }) => ({
        name,
        series: new Series(series, scales),
        color: cameraColor(names.indexOf(name)),
      });
    this.weights = weights.map(colored(scales.weight));
    this.scores = data.scores.map(colored(scales.score));
    this.panes = data.screen.panes.map(({ name, shots, rects }) => ({
      player: /** @type {Actor} */ (actors.get(name)),
      shots: new Series(shots, scales.shot),
      rects: new Series(rects, scales.pane),
    }));
    this.divider = new Series(data.screen.divider, scales.divider);
    this.shapes = data.shapes.map((group) => new ShapeGroup(group, scales));
    const owners = new Map(this.isCrowd ? this.cameras.map((one) => [one.name, one]) : []);
    /** @type {Warning[]} */
    this.warnings = data.warnings
      .map((warning) => {
        const [first, last] = [warning.time, warning.until].map((time) => this.nearestFrame(time));
        return { ...warning, first, last, owner: owners.get(warning.camera) };
      })
      .sort((a, b) => a.time - b.time);
    /** Where the actors go. */
    this.trodden = new Extent();
    for (const { series } of this.actors) {
      for (const feet of this.samples(series, 64)) this.trodden.take(feet);
    }
  }

  /**
   * In seconds.
   * @param {number} frame
   */
  time(frame) {
    return this.data.start + (this.times.at(clamp(frame, 0, this.frames - 1))?.[0] ?? 0);
  }

  /**
   * The last frame at or before a time, give or take rounding.
   * @param {number} time
   */
  frameAt(time) {
    return lastWhere(this.frames, (frame) => this.time(frame) <= time + 1e-4);
  }

  /** @param {number} time */
  nearestFrame(time) {
    const before = this.frameAt(time);
    const isLater = this.time(before + 1) - time < time - this.time(before);
    return Math.min(before + Number(isLater), this.frames - 1);
  }

  /**
   * Whether a time is within a frame's length of some frame. A crowd has none while nobody is there.
   * @param {number} time
   */
  holds(time) {
    const steps = upTo(Math.min(this.frames - 1, 100)).map(
      (at) => this.time(at + 1) - this.time(at),
    );
    const step = steps.length ? Math.min(...steps) : 1e-3;
    return Math.abs(this.time(this.nearestFrame(time)) - time) <= step;
  }

  /**
   * The number of the kind of debug shape with this name.
   * @param {string} name
   */
  kind(name) {
    return this.data.kinds.findIndex((kind) => kind.name === name);
  }

  /** The kinds that appear in some frame. */
  kindsInUse() {
    const used = [...this.data.shapes, ...this.data.statuses.flat()].map(({ kind }) => kind);
    const kinds = new Set(this.isCrowd ? [this.kind("boom target"), ...used] : used);
    if (this.weights.length) kinds.add(this.kind("weight"));
    if (this.data.coverage) kinds.add(this.kind("box"));
    return [...kinds].sort((a, b) => a - b);
  }

  /**
   * Up to about `count` frames of a series, evenly spread.
   * @param {Series} series
   * @param {number} count
   */
  samples(series, count) {
    const step = Math.max((series.end - 1 - series.first) / count, 1);
    const frames = upTo(Math.round((series.end - 1 - series.first) / step) + 1);
    return frames
      .map((index) => series.at(series.first + Math.round(index * step)))
      .filter((at) => !!at);
  }

  /**
   * @param {Series} series
   * @param {number} frame
   * @returns {Shot | undefined}
   */
  shot(series, frame) {
    const numbers = series.at(frame);
    if (!numbers) return undefined;
    const rotation = numbers.slice(3, 7);
    const [near, far, orthographic] = numbers.slice(11, 14);
    return {
      position: numbers.slice(0, 3),
      rotation: scaled(rotation, 1 / Math.hypot(...rotation)),
      edges: numbers.slice(7, 11),
      near,
      far,
      orthographic: orthographic > 0,
      target: numbers.slice(14, 17),
      cut: numbers[17] > 0,
      status: numbers[18],
    };
  }

  /**
   * @param {Camera} camera
   * @param {number} frame
   * @returns {Moment | undefined}
   */
  moment(camera, frame) {
    const shot = this.shot(camera.series, frame);
    if (!shot) return undefined;
    const eyes = camera.eyes.flatMap((eye) => this.shot(eye, frame) ?? []);
    const actors = this.actors.flatMap((actor) => {
      const feet = actor.series.at(frame);
      return feet ? { actor, feet, color: actor === camera.actor ? HERO_COLOR : actor.color } : [];
    });
    const hasShapes = frame < (this.data.shapesEnd ?? Infinity);
    const shapes = hasShapes ? this.shapes.flatMap((group) => group.at(frame)) : [];
    if (this.isCrowd) {
      shapes.push({
        pane: 0,
        kind: this.kind("boom target"),
        form: "sphere",
        numbers: [...shot.target, 0],
      });
    }
    const boxes = (camera.boxes ?? []).flatMap(({ name, series }) => {
      const numbers = series.at(frame);
      return numbers
        ? { pane: 0, kind: this.kind("box"), form: /** @type {Form} */ ("box"), numbers, name }
        : [];
    });
    // The tallest come first, so that theirs are the names that there is room for.
    shapes.push(
      ...boxes.sort((a, b) => b.numbers[3] - b.numbers[1] - (a.numbers[3] - a.numbers[1])),
    );
    const notes = shapes.filter(({ pane, form }) => form === "note" && !pane);
    const labels = this.weightLabels(frame);
    labels.push(...notes.map((note) => ({ kind: note.kind, text: this.text(note) })));
    if (!hasShapes) labels.push({ kind: this.kind("warning"), text: "no room for debug shapes" });
    labels.push(...this.data.statuses[shot.status]);
    labels.push(...this.scoreLabels(frame));
    if (this.data.coverage) {
      const hidden = boxes.filter(({ numbers }) => !numbers[4]).length;
      const text = camera.boxes
        ? `${boxes.length} in view, ${hidden} hidden`
        : "no room for this camera's boxes";
      labels.push({ kind: this.kind("box"), text });
    }
    const panes = this.panesAt(frame);
    const views = panes.length ? panes.map((pane) => pane.shot) : eyes.length ? eyes : [shot];
    const line = this.divider.at(frame);
    const divider = line && { point: line.slice(0, 2), normal: line.slice(2, 4), amount: line[4] };
    return { frame, camera, shot, views, panes, divider, actors, shapes, labels };
  }

  /**
   * @param {number} frame
   * @returns {Pane[]}
   */
  panesAt(frame) {
    const panes = this.panes.flatMap(({ player, shots, rects }) => {
      const [shot, rect] = [this.shot(shots, frame), rects.at(frame)];
      return shot && rect ? { player, shot, rect: rect.slice(0, 4), place: rect[4] } : [];
    });
    return panes.sort((a, b) => a.place - b.place);
  }

  /**
   * The live cameras, each with its weight.
   * @param {number} frame
   * @returns {Label[]}
   */
  weightLabels(frame) {
    return this.weights.flatMap(({ name, series, color }) => {
      const weight = series.at(frame)?.[0];
      if (weight === undefined) return [];
      // A half goes to the even side, so that two weights add up to 100%.
      const tenths = Math.round(weight * 1000);
      const percent = Math.round((tenths - Number(tenths % 20 === 5)) / 10);
      return { kind: this.kind("weight"), text: `${name} ${percent}%`, color };
    });
  }

  /**
   * The highest scores, each with its parts.
   * @param {number} frame
   * @returns {Label[]}
   */
  scoreLabels(frame) {
    const scored = this.scores.flatMap(({ name, series, color }) => {
      const parts = series.at(frame);
      return parts ? { name, parts, color } : [];
    });
    const best = scored.sort((a, b) => b.parts[0] - a.parts[0]).slice(0, LISTED_SCORES);
    return best.map(({ name, parts, color }) => {
      const [total, visible, size, place] = parts.map((part) => part.toFixed(2));
      const text = `${name} ${total}: visible ${visible}, size ${size}, place ${place}`;
      return { kind: this.kind("score"), text, color };
    });
  }

  /** @param {Shape} label */
  text(label) {
    return this.data.texts[Math.round(label.numbers[3])];
  }

  /**
   * The scene's warnings, or those of one camera of a crowd.
   * @param {Camera} camera
   */
  warningsOf(camera) {
    return this.warnings.filter(({ owner }) => !this.isCrowd || owner === camera);
  }
}
