// The plots under the view: blend weights or the size of the crowd, camera speed, the scores of
// groups, and warnings.
"use strict";

const SPEED_COLOR = "#38bdf8";
const CROWD_COLOR = "#a78bfa";
const WARNING_COLOR = [251, 146, 60];

/** @typedef {{ text: string, color?: Color }} Hint A line beside the pointer. */

/** In pixels: the room for each row's name, at the right, and for the ruler. */
const MARGIN = { left: 84, right: 14, top: 26 };

class Timeline {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   */
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    /** The plots, which change only with the camera or the size. */
    this.plots = document.createElement("canvas");
    this.plotted = "";
    /** @type {number[]} In metres a second; NaN on a cut, and where there is no camera. */
    this.speeds = [];
    /** @type {number[]} */
    this.cuts = [];
    /** @type {Warning[]} */
    this.warnings = [];
    /** @type {Camera | undefined} */
    this.camera = undefined;
    this.width = 1;
  }

  /** @param {Camera} camera */
  follow(camera) {
    if (camera === this.camera) return;
    const [{ replay }, { series }] = [this, camera];
    Object.assign(this, { camera, warnings: replay.warningsOf(camera), cuts: [], plotted: "" });
    this.speeds = new Array(replay.frames).fill(NaN);
    let last = replay.shot(series, series.first);
    for (let frame = series.first + 1; frame < series.end; frame++) {
      const shot = replay.shot(series, frame);
      if (shot?.cut) this.cuts.push(frame);
      else if (shot && last) {
        const seconds = replay.time(frame) - replay.time(frame - 1);
        this.speeds[frame] = norm(sub(shot.position, last.position)) / seconds;
      }
      last = shot;
    }
  }

  /** @param {number} frame */
  x(frame) {
    return MARGIN.left + (frame / Math.max(this.replay.frames - 1, 1)) * this.width;
  }

  /** @param {number} x */
  frameAt(x) {
    return Math.round(clamp((x - MARGIN.left) / this.width, 0, 1) * (this.replay.frames - 1));
  }

  /**
   * The time at a pixel, and the cameras and the warnings that it shows.
   * @param {number} x
   * @returns {Hint[]}
   */
  hintsAt(x) {
    const { replay } = this;
    // A band may be narrower than the pixel, and a warning's mark is wider.
    const [first, last, early, late] = [-0.5, 0.5, -4, 4].map((side) => this.frameAt(x + side));
    const frame = this.frameAt(x);
    const beside = replay.weights.filter(
      ({ series }) =>
        !series.at(frame) && upTo(last + 1 - first).some((step) => series.at(first + step)),
    );
    const warnings = this.warnings.filter((one) => one.first <= late && one.last >= early);
    return [
      { text: `${replay.time(frame).toFixed(3)} s` },
      ...replay.weightLabels(frame),
      ...beside.map(({ name, color }) => ({ text: name, color })),
      ...warnings.slice(0, 4).map(({ text }) => ({ text, color: WARNING_COLOR })),
    ];
  }

  /** @param {Moment} moment */
  draw({ frame, actors }) {
    const { canvas, replay } = this;
    const { clientWidth, clientHeight } = canvas;
    this.width = Math.max(clientWidth - MARGIN.left - MARGIN.right, 1);
    const count = replay.scores.length ? 3 : 2;
    const height = (clientHeight - MARGIN.top) / count - 8;
    const rows = upTo(count).map((row) => ({
      x: MARGIN.left,
      y: MARGIN.top + row * (height + 8),
      width: this.width,
      height,
    }));
    const size = `${clientWidth} ${clientHeight} ${devicePixelRatio}`;
    if (this.plotted !== size) this.plot(freshPen(this.plots, canvas), rows);
    this.plotted = size;

    const pen = freshPen(canvas);
    pen.drawImage(this.plots, 0, 0, clientWidth, clientHeight);
    const live = this.weightsAt(frame).filter((weight) => weight > 0).length;
    const speed = Number.isNaN(this.speeds[frame]) ? "–" : `${this.speeds[frame].toFixed(1)} m/s`;
    const readings = [
      replay.isCrowd ? ["Walkers", `${actors.length}`] : ["Weights", `${live} live`],
      ["Speed", speed],
    ];
    const best = Math.max(...replay.scores.map(({ series }) => series.at(frame)?.[0] ?? -1));
    if (count > 2) readings.push(["Scores", best < 0 ? "–" : `best ${best.toFixed(2)}`]);
    readings.forEach(([name, reading], row) => {
      const y = rows[row].y + height / 2;
      write(pen, name, [12, y - 8], INK.quiet, "left");
      write(pen, reading, [12, y + 8], INK.text, "left");
    });
    pen.beginPath();
    pen.rect(this.x(frame) - 0.75, 18, 1.5, clientHeight - 24);
    pen.arc(this.x(frame), 21, 4, 0, 2 * Math.PI);
    fill(pen, "#f8fafc");
  }

  /** @param {number} frame */
  weightsAt(frame) {
    return this.replay.weights.map(({ series }) => series.at(frame)?.[0] ?? 0);
  }

  /**
   * @param {Pen} pen
   * @param {Area[]} rows
   */
  plot(pen, rows) {
    const { replay } = this;
    for (const { x, y, width, height } of rows) {
      pen.beginPath();
      pen.rect(x, y, width, height);
      fill(pen, "#0c1018");
    }
    this.plotRuler(pen);
    this.plotStay(pen, rows[1]);
    // One for each column of pixels, unless there are fewer frames.
    const frames = [...new Set(upTo(this.width + 1).map((x) => this.frameAt(MARGIN.left + x)))];
    if (replay.isCrowd) {
      const counts = frames.map(
        (at) => replay.actors.filter(({ series }) => series.spans(at)).length,
      );
      this.plotCurve(pen, rows[0], frames, counts, CROWD_COLOR, "");
    } else {
      this.plotWeights(pen, rows[0], frames);
    }
    // The peak of each column, so that a pop of one frame shows.
    const peaks = frames.map((frame, index) => {
      const since = this.speeds.slice((frames[index - 1] ?? -1) + 1, frame + 1);
      return since.reduce((peak, speed) => (speed > peak ? speed : peak), 0);
    });
    this.plotCurve(pen, rows[1], frames, peaks, SPEED_COLOR, " m/s");
    if (rows[2]) this.plotScores(pen, rows[2], frames);

    const bottom = rows[rows.length - 1].y + rows[0].height;
    /** @type {(x: number, top: number, color: string) => void} */
    const rule = (x, top, color) => {
      pen.beginPath();
      pen.rect(x - 0.5, top, 1, bottom - top);
      fill(pen, color);
    };
    const captions = new Captions(pen);
    for (const frame of this.cuts) {
      rule(this.x(frame), rows[1].y, INK.quiet);
      captions.add("cut", [this.x(frame) + 12, rows[1].y + 9], INK.quiet);
    }
    for (const { first, last } of this.warnings) {
      const [x, width] = [this.x(first), this.x(last) - this.x(first)];
      pen.beginPath();
      pen.rect(x, rows[1].y, width, bottom - rows[1].y);
      fill(pen, css(WARNING_COLOR, 0.16));
      rule(x, MARGIN.top, css(WARNING_COLOR));
      const pennant = [-5, 5, 0].map((side) => [x + side, side ? MARGIN.top - 8 : MARGIN.top]);
      trace(pen, pennant, true);
      fill(pen, css(WARNING_COLOR));
      pen.fillRect(x, MARGIN.top - 4, width, 4);
    }
  }

  /**
   * The frames of the chosen walker, as a bar under its speed.
   * @param {Pen} pen
   * @param {Area} row
   */
  plotStay(pen, { x, y, width, height }) {
    if (!this.camera?.actor) return;
    const { series } = this.camera;
    const [from, to] = [this.x(series.first), this.x(series.end - 1)];
    for (const [top, high, alpha] of [
      [y, height, 0.09],
      [y + height + 1, 3, 1],
    ]) {
      pen.fillStyle = css(HERO_COLOR, alpha);
      pen.fillRect(from, top, Math.max(to - from, 2), high);
    }
    // The name goes beside the stay if there is room, and clear of the peak's figure.
    const name = titleOf(this.camera);
    const room = pen.measureText(name).width + 12;
    const left = from - x > room ? from - room + 6 : to + room + 90 < x + width ? to + 6 : from + 6;
    write(pen, name, [left, y + (left < from ? height - 14 : 9)], css(HERO_COLOR), "left");
  }

  /** @param {Pen} pen */
  plotRuler(pen) {
    const { replay } = this;
    const [start, end] = [replay.time(0), replay.time(replay.frames - 1)];
    const step = roundStep(Math.max(((end - start) * 70) / this.width, 1e-3));
    const captions = new Captions(pen);
    for (let tick = Math.ceil(start / step); tick * step <= end; tick++) {
      const frame = replay.frameAt(tick * step);
      // A crowd has no frames while nobody is there.
      if (tick * step - replay.time(frame) > step / 2) continue;
      pen.beginPath();
      pen.rect(Math.round(this.x(frame)), MARGIN.top - 5, 1, 5);
      fill(pen, "#39445a");
      captions.add(`${tidy(tick * step)} s`, [this.x(frame), 11], INK.quiet);
    }
  }

  /**
   * Stacked bands, each named over the middle of every stretch that it leads.
   * @param {Pen} pen
   * @param {Area} row
   * @param {number[]} frames
   */
  plotWeights(pen, row, frames) {
    const weights = frames.map((frame) => this.weightsAt(frame));
    const sums = weights.map((all) => {
      let sum = 0;
      return [0, ...all.map((weight) => Math.min((sum += weight), 1))];
    });
    /** @type {(column: number, bands: number) => number[]} The top of so many bands. */
    const edge = (column, bands) => [
      this.x(frames[column]),
      row.y + row.height * (1 - sums[column][bands]),
    ];
    this.replay.weights.forEach(({ color }, band) => {
      const [lower, upper] = [band, band + 1].map((bands) =>
        frames.map((_, at) => edge(at, bands)),
      );
      trace(pen, [...lower, ...upper.reverse()], true);
      fill(pen, css(color));
    });

    const leaders = weights.map((all) => all.indexOf(Math.max(...all, 1e-3)));
    for (let from = 0, to = 1; from < frames.length; to++) {
      if (leaders[to] === leaders[from]) continue;
      const [band, column] = [leaders[from], (from + to) >> 1];
      const name = this.replay.weights[band]?.name;
      if (name && pen.measureText(name).width < this.x(frames[to - 1]) - this.x(frames[from])) {
        const [[x, lower], [, upper]] = [edge(column, band), edge(column, band + 1)];
        Object.assign(pen, { fillStyle: "#fff", textAlign: "center" });
        pen.fillText(name, x, (lower + upper) / 2);
      }
      from = to;
    }
  }

  /**
   * A curve for each camera of a group, in the colour of its weight. It is bold while it is shown.
   * @param {Pen} pen
   * @param {Area} row
   * @param {number[]} frames
   */
  plotScores(pen, row, frames) {
    const { weights, scores } = this.replay;
    const captions = new Captions(pen);
    const curves = scores.map(({ name, series, color: own }) => {
      const band = weights.findIndex((weight) => weight.name === name);
      const color = css(paler(own));
      const points = frames.map((frame) => {
        const score = series.at(frame)?.[0];
        if (score === undefined) return undefined;
        return [this.x(frame), row.y + 2 + (row.height - 4) * (1 - score)];
      });
      points.forEach((to, index) => {
        const from = points[index - 1];
        if (!from || !to) return;
        trace(pen, [from, to]);
        stroke(pen, color, weights[band]?.series.at(frames[index])?.[0] ? 2.4 : 1);
      });
      return { name, color, points: points.filter((point) => !!point) };
    });
    for (const { name, color, points } of curves.filter(({ points }) => points.length)) {
      const [x, y] = points.reduce((peak, point) => (point[1] < peak[1] ? point : peak));
      captions.add(name, [clamp(x, row.x + 24, row.x + row.width - 24), y + 12], color);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Area} row
   * @param {number[]} frames
   * @param {number[]} values
   * @param {string} color
   * @param {string} units
   */
  plotCurve(pen, row, frames, values, color, units) {
    const [peak, bottom] = [Math.max(...values), row.y + row.height];
    const scale = (row.height - 16) / Math.max(peak, 1);
    const points = values.map((value, index) => [this.x(frames[index]), bottom - value * scale]);
    trace(pen, [[row.x, bottom], ...points, [row.x + row.width, bottom]]);
    fill(pen, `${color}26`);
    trace(pen, points);
    stroke(pen, color, 1.4);
    const text = `peak ${tidy(Number(peak.toFixed(1)))}${units}`;
    write(pen, text, [row.x + row.width - 6, row.y + 9], INK.quiet, "right");
  }
}
