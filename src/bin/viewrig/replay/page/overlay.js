// The debug shapes, over the view.
"use strict";

/** Draws into one view. */
class Overlay {
  /**
   * @param {Pen} pen
   * @param {View} view
   * @param {Region} region
   */
  constructor(pen, view, region) {
    this.pen = pen;
    this.view = view;
    this.region = region;
    this.area = region.area;
    this.captions = new Captions(pen);
  }

  /**
   * @param {Replay} replay
   * @param {Shape[]} shapes
   * @param {Shot} shot The one whose screen the rectangles are on.
   */
  draw(replay, shapes, shot) {
    const { pen } = this;
    pen.save();
    trace(pen, outlineOf(this.region), true);
    pen.clip();
    const zones = ["zone", "active zone", "bounds"].map((name) => replay.kind(name));
    const colorOf = (/** @type {number} */ kind) => {
      pen.globalAlpha = zones.includes(kind) ? 0.6 : 1;
      return replay.data.kinds[kind].color;
    };
    linesByKind(shapes).forEach((lines, kind) => this.lines(lines, colorOf(kind)));
    for (const shape of shapes.filter(({ form }) => form !== "line")) {
      const { kind, form, numbers } = shape;
      const color = colorOf(kind);
      if (form === "sphere") this.sphere(numbers, numbers[3], color);
      else if (form === "rect") this.rect(shot, numbers, color);
      else if (form === "box") this.box(shape.name ?? "", numbers, color);
      else if (form === "label") this.label(replay.text(shape), numbers, color);
    }
    pen.restore();
  }

  /**
   * Where a world point is, in pixels, if it is ahead.
   * @param {Vec} point
   */
  place(point) {
    const seen = seenFrom(this.view, point);
    return seen[2] < this.view.near ? undefined : this.pixel(seen);
  }

  /** @param {Vec} seen */
  pixel(seen) {
    const [x, y] = onScreen(this.view, seen);
    const { area } = this;
    return [area.x + ((1 + x) / 2) * area.width, area.y + ((1 - y) / 2) * area.height];
  }

  /**
   * @param {Line[]} lines
   * @param {Color} color
   */
  lines(lines, color, width = 1.4) {
    const { pen, view } = this;
    const ahead = [];
    for (const [from, to] of lines) {
      const [a, b] = [seenFrom(view, from), seenFrom(view, to)];
      const [close, far] = a[2] < b[2] ? [a, b] : [b, a];
      if (far[2] <= view.near) continue;
      const hidden = Math.max(view.near - close[2], 0) / (far[2] - close[2] || 1);
      ahead.push([this.pixel(add(close, sub(far, close), hidden)), this.pixel(far)]);
    }
    strokeLines(pen, ahead, [
      ["#090c1240", width + 2],
      [css(color), width],
    ]);
  }

  /**
   * @param {Vec[]} points
   * @param {Color} color
   */
  loop(points, color, width = 1.4) {
    /** @type {Line[]} */
    const lines = points.map((point, index) => [point, points[(index + 1) % points.length]]);
    this.lines(lines, color, width);
  }

  /**
   * Its outline or, from inside it, its equator.
   * @param {Vec} center
   * @param {number} radius
   * @param {Color} color
   */
  sphere(center, radius, color) {
    if (radius <= 0) return this.marker(center, color);
    const { view } = this;
    const toward = view.orthographic
      ? scaled(rotate(view.rotation, [0, 0, 1]), 1e9)
      : sub(view.position, center);
    const isOutside = norm(toward) > radius;
    const [axis, sine] = isOutside ? [unit(toward), radius / norm(toward)] : [[0, 1, 0], 0];
    const across = unit(cross(axis, Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
    const [middle, reach] = [add(center, axis, radius * sine), radius * Math.sqrt(1 - sine ** 2)];
    const spoke = (/** @type {number} */ step) =>
      rotate(about(axis, (step * Math.PI) / 24), across);
    const outline = upTo(48).map((step) => add(middle, spoke(step), reach));
    if (!isOutside) this.pen.globalAlpha *= 0.4;
    this.loop(outline, color, 1.6);
  }

  /**
   * @param {Vec} point
   * @param {Color} color
   */
  marker(point, color) {
    const place = this.place(point);
    if (!place) return;
    circle(this.pen, place, 4);
    fill(this.pen, css(color));
    stroke(this.pen, INK.page, 1.5);
  }

  /**
   * A rectangle on the shot's screen. An eye sees it at the depth of the shot's target.
   * @param {Shot} shot
   * @param {number[]} edges
   * @param {Color} color
   */
  rect(shot, [left, bottom, right, top], color) {
    const depth = Math.max(seenFrom(shot, shot.target)[2], 2 * shot.near, 1);
    const corners = CORNERS.map(([x, y]) =>
      inWorld(shot, [x < 0 ? left : right, y < 0 ? bottom : top], depth),
    );
    if (left === right && bottom === top) return this.marker(corners[0], color);
    this.pen.globalAlpha = 0.4;
    this.loop(corners, color, 1);
    this.pen.globalAlpha = 1;
    const tick = norm(sub(corners[0], corners[2])) * 0.03;
    const brackets = corners.flatMap((corner, index) =>
      [1, 3].map((turn) => {
        const side = sub(corners[(index + turn) % 4], corner);
        return /** @type {Line} */ ([corner, add(corner, unit(side), Math.min(tick, norm(side)))]);
      }),
    );
    this.lines(brackets, color, 2.2);
  }

  /**
   * The box round a walker. It is fainter the more is hidden, and dashed if all is.
   * @param {string} name
   * @param {number[]} numbers Left, bottom, right, top and the visible share.
   * @param {Color} color
   */
  box(name, [left, bottom, right, top, visible], color) {
    const { pen, area } = this;
    const [x, y] = [area.x + ((1 + left) / 2) * area.width, area.y + ((1 - top) / 2) * area.height];
    const [width, height] = [((right - left) / 2) * area.width, ((top - bottom) / 2) * area.height];
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.setLineDash(visible ? [] : [3, 3]);
    stroke(pen, css(color, 0.45 + 0.55 * visible), visible ? 1.4 : 1);
    pen.setLineDash([]);
    const text = visible < 1 ? `${name} · ${(visible * 100).toFixed(0)}%` : name;
    if (visible)
      this.captions.add(text, [x + width / 2, Math.max(y - 8, area.y + 8)], css(paler(color)));
  }

  /**
   * @param {string} text
   * @param {Vec} point
   * @param {Color} color
   */
  label(text, point, color) {
    const place = this.place(point);
    this.pen.globalAlpha = 1;
    if (place) this.captions.add(text, [place[0], place[1] - 12], css(paler(color)));
  }
}
