// The list of warnings, and a crowd's totals.
"use strict";

const LISTED_WARNINGS = 500;

class WarningList {
  /**
   * @param {Replay} replay
   * @param {(warning: Warning) => void} goTo
   */
  constructor(replay, goTo) {
    this.replay = replay;
    this.goTo = goTo;
    /** @type {{ warning: Warning, button: HTMLElement }[]} */
    this.listed = [];
    /** @type {Camera | undefined} */
    this.camera = undefined;

    const { faults } = replay.data;
    const total = faults.reduce((sum, { warnings }) => sum + warnings, 0);
    this.total = replay.isCrowd ? total : replay.warnings.length;
    element("count").classList.toggle("none", !this.total);
    const lines = faults.map(({ name, warnings, cameras, share }) => {
      const percent = share < 1e-4 ? "under 0.01" : (share * 100).toFixed(2);
      const times = `${counted(warnings, "time")} in ${counted(cameras, "camera")}`;
      return create("li", `${name}: ${times}, ${percent}% of all frames`);
    });
    element("totals").replaceChildren(...lines);
    element("totals").hidden = !lines.length;
  }

  /**
   * Lists a camera's warnings, and then those of the crowd's others.
   * @param {Camera} camera
   */
  follow(camera) {
    if (camera === this.camera) return;
    const { replay, total } = this;
    const own = replay.warningsOf(camera);
    const others = replay.isCrowd ? replay.warnings.filter(({ owner }) => owner !== camera) : [];
    const all = total.toLocaleString("en");
    element("count").textContent = replay.isCrowd && total ? `${own.length} of ${all}` : all;
    this.camera = camera;
    this.listed = [...own, ...others]
      .slice(0, LISTED_WARNINGS)
      .map((warning) => ({ warning, button: this.buttonOf(warning) }));

    const items = this.listed.map(({ button }) => button);
    const unlisted = total - items.length;
    if (items.length > own.length) items.splice(own.length, 0, create("p", "Other cameras"));
    if (unlisted > 0) items.push(create("p", `and ${unlisted.toLocaleString("en")} more`));
    const hadFocus = element("warnings").contains(document.activeElement);
    element("warnings").replaceChildren(...items);
    element("warnings").scrollTop = 0;
    if (hadFocus) items[0].focus();
  }

  /** @param {Warning} warning */
  buttonOf(warning) {
    const { time, until, camera, text, owner } = warning;
    const button = create("button", text);
    const whose = owner ? titleOf(owner) : camera;
    button.prepend(create("small", [spanText(time, until), whose].filter(Boolean).join(" · ")));
    button.onclick = () => this.goTo(warning);
    return button;
  }

  /**
   * Marks those that hold on a frame.
   * @param {number} frame
   */
  mark(frame) {
    for (const { warning, button } of this.listed) {
      const { first, last, owner = this.camera } = warning;
      button.classList.toggle("now", owner === this.camera && frame >= first && frame <= last);
    }
  }
}
