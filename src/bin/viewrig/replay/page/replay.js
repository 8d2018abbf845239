// What was recorded, frame by frame. Nothing here is simulated or blended.
"use strict";

/** @typedef {number[]} Color Red, green and blue, from 0 to 255. */
/** @typedef {"line" | "sphere" | "rect" | "label" | "note" | "box"} Form */
/** @typedef {{ pane: number, kind: number, form: Form, numbers: number[], name?: string }} Shape */
/** @typedef {{ kind: number, text: string }} Label */
/** @typedef {{ time: number, camera: string, text: string }} Warning */
/** @typedef {View & { target: Vec, cut: boolean, status: number }} Shot */
/** @typedef {{ name: string, height: number, hero: boolean, color: Color, series: Series } & Build} Actor */
/** @typedef {{ body: Pick<Solid, "solid" | "half"> | null, stances: Series | null, covered: Series | undefined }} Build */
/** @typedef {{ name: string, series: Series }} Named */
/** @typedef {Named & { eyes: Series[], actor: Actor | undefined, boxes: Named[] | undefined }} Camera */
/** @typedef {{ player: Actor, shot: Shot, rect: number[], place: number }} Pane */
/** @typedef {{ point: number[], normal: number[], amount: number }} Divider */
/** @typedef {"time" | "shot" | "actor" | "stance" | "weight" | "score" | "shape" | "pane" | "divider" | "count" | "box"} Scaled */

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
 * @typedef {object} Data What `mod.rs` writes.
 * @property {string} title
 * @property {string} note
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
 * @property {{ pane: number, kind: number, form: Form, members: SeriesData[] }[]} shapes
 * @property {string[]} texts
 * @property {Label[][]} statuses
 * @property {Warning[]} warnings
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
    this.cameras.sort((a, b) => a.series.first - b.series.first);
    /** Those of a scene that watch a crowd. */
    this.watchers = this.isCrowd ? this.cameras.filter(({ actor }) => !actor) : [];
    this.weights = data.weights
      .map(({ name, series }) => ({ name, series: new Series(series, scales.weight) }))
      .sort((a, b) => a.series.first - b.series.first);
    this.scores = data.scores.map(({ name, series }) => ({
      name,
      series: new Series(series, scales.score),
    }));
    this.panes = data.screen.panes.map(({ name, shots, rects }) => ({
      player: /** @type {Actor} */ (actors.get(name)),
      shots: new Series(shots, scales.shot),
      rects: new Series(rects, scales.pane),
    }));
    this.divider = new Series(data.screen.divider, scales.divider);
    this.shapes = data.shapes.flatMap(({ members, ...shared }) =>
      members.map((series) => ({ ...shared, series: new Series(series, scales.shape) })),
    );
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

  /**
   * The number of the kind of debug shape with this name.
   * @param {string} name
   */
  kind(name) {
    return this.data.kinds.findIndex((kind) => kind.name === name);
  }

  /** The kinds that appear in some frame. */
  kindsInUse() {
    const used = [...this.shapes, ...this.data.statuses.flat()].map(({ kind }) => kind);
    const kinds = new Set(this.isCrowd ? [this.kind("boom target"), ...used] : used);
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
    /** @type {Shape[]} */
    const shapes = this.shapes.flatMap(({ pane, kind, form, series }) => {
      const numbers = series.at(frame);
      return numbers ? { pane, kind, form, numbers } : [];
    });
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
    const labels = notes.map((note) => ({ kind: note.kind, text: this.text(note) }));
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
   * The highest scores, each with its parts.
   * @param {number} frame
   * @returns {Label[]}
   */
  scoreLabels(frame) {
    const scored = this.scores.flatMap(({ name, series }) => {
      const parts = series.at(frame);
      return parts ? { name, parts } : [];
    });
    const best = scored.sort((a, b) => b.parts[0] - a.parts[0]).slice(0, LISTED_SCORES);
    return best.map(({ name, parts }) => {
      const [total, visible, size, place] = parts.map((part) => part.toFixed(2));
      const text = `${name} ${total}: visible ${visible}, size ${size}, place ${place}`;
      return { kind: this.kind("score"), text };
    });
  }

  /** @param {Shape} label */
  text(label) {
    return this.data.texts[Math.round(label.numbers[3])];
  }

  /**
   * The scene's warnings, or the frames on which a crowd's camera raised one.
   * @param {Camera} camera
   */
  warnings({ name, series, actor }) {
    const warnings = [...this.data.warnings];
    const fault = this.kind("warning");
    /** @type {string[]} */
    let raised = [];
    for (let frame = series.first; this.isCrowd && frame < series.end; frame++) {
      const labels = this.data.statuses[this.shot(series, frame)?.status ?? 0];
      const texts = labels.filter(({ kind }) => kind === fault).map(({ text }) => text);
      for (const text of texts.filter((text) => !raised.includes(text))) {
        warnings.push({ time: this.time(frame), camera: actor ? `walker ${name}` : name, text });
      }
      raised = texts;
    }
    return warnings.sort((a, b) => a.time - b.time);
  }
}
