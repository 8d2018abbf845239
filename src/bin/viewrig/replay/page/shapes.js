// Reads the debug shapes that `shapes.rs` writes.
"use strict";

/** @typedef {"line" | "sphere" | "rect" | "label" | "note" | "box"} Form */
/** @typedef {{ pane: number, kind: number, form: Form }} ShapeClass */
/** @typedef {ShapeClass & { numbers: number[], name?: string }} Shape */
/** @typedef {ShapeClass & { moving: SeriesData[], resting: SeriesData, spans: SeriesData }} GroupData */

/** The shapes of one pane, kind and form. */
class ShapeGroup {
  /**
   * @param {GroupData} data
   * @param {Record<"shape" | "span", number[]>} scales
   */
  constructor({ moving, resting, spans, ...shared }, scales) {
    this.shared = shared;
    this.moving = moving.map((series) => new Series(series, scales.shape));
    const shapes = new Series(resting, scales.shape)
      .all()
      .map((numbers) => ({ ...shared, numbers }));
    this.spans = new Series(spans, scales.span)
      .all()
      .map(([place, first, end]) => ({ shape: shapes[place], first, end }));
  }

  /**
   * @param {number} frame
   * @returns {Shape[]}
   */
  at(frame) {
    const shown = this.spans.filter(({ first, end }) => frame >= first && frame < end);
    const moving = this.moving.flatMap((series) => {
      const numbers = series.at(frame);
      return numbers ? { ...this.shared, numbers } : [];
    });
    return shown.map(({ shape }) => shape).concat(moving);
  }
}

/**
 * The lines among some shapes, by kind. Thousands draw far faster as one path.
 * @param {Shape[]} shapes
 */
function linesByKind(shapes) {
  /** @type {Map<number, Line[]>} */
  const kinds = new Map();
  for (const { kind, form, numbers } of shapes) {
    if (form !== "line") continue;
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)?.push([numbers, numbers.slice(3)]);
  }
  return kinds;
}
