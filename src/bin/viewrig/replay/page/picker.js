// The list of a crowd's cameras. A `select` will not do: typing 7 there may land on 70.
"use strict";

class Picker {
  /**
   * @param {Camera[]} cameras In the order to list them in.
   * @param {(camera: Camera, frame: number) => void} choose
   * @param {() => number} frameNow
   */
  constructor(cameras, choose, frameNow) {
    const field = /** @type {HTMLInputElement} */ (element("walker"));
    this.field = field;
    this.items = cameras.map((camera, index) => {
      const item = Object.assign(create("li", camera.name), { id: `pick${index}`, role: "option" });
      item.onclick = () => {
        pick(camera);
        field.blur();
      };
      return { camera, item };
    });
    this.chosen = cameras[0];
    this.filter("");

    // On the way to 12 the field reads 1, whose stay may be at another time.
    /** @type {number | undefined} */
    let from;
    /** @param {Camera | undefined} camera */
    const pick = (camera) => camera && choose(camera, (from ??= frameNow()));
    field.onfocus = () => {
      from = undefined;
      this.open(true);
    };
    field.onblur = () => this.open(false);
    field.oninput = () => {
      const matches = this.filter(field.value);
      pick(
        matches.find(({ name }) => name === field.value) ?? (field.value ? matches[0] : undefined),
      );
    };
    field.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const listed = this.matching(field.value);
      if (step) pick(listed[listed.indexOf(this.chosen) + step]);
      else if (event.key === "Enter") field.blur();
      else return;
      event.preventDefault();
    };
    // The field keeps the focus, or the list would close before the click.
    element("walkers").onmousedown = (event) => event.preventDefault();
  }

  /** @param {string} start */
  matching(start) {
    const cameras = this.items.map(({ camera }) => camera);
    return cameras.filter(({ name }) => name.toLowerCase().startsWith(start.toLowerCase()));
  }

  /**
   * Lists the cameras whose names start so.
   * @param {string} start
   */
  filter(start) {
    const matches = new Set(this.matching(start));
    const items = this.items.filter(({ camera }) => matches.has(camera)).map(({ item }) => item);
    element("walkers").replaceChildren(...items);
    return [...matches];
  }

  /**
   * Whether a key is part of a name that is being typed, and so no command.
   * @param {string} key
   */
  takes(key) {
    const { value } = this.field;
    if (document.activeElement !== this.field) return false;
    return key === " " ? !!value && this.matching(`${value} `).length > 0 : key.length === 1;
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    element("walkers").hidden = !isOpen;
    this.field.setAttribute("aria-expanded", String(isOpen));
    this.field.value = "";
    this.filter("");
    this.show(this.chosen);
  }

  /** @param {Camera} chosen */
  show(chosen) {
    const { field } = this;
    const isOpen = !element("walkers").hidden;
    this.chosen = chosen;
    field.placeholder = chosen.name;
    if (!isOpen) field.value = chosen.name;
    for (const { camera, item } of this.items) {
      item.ariaSelected = String(camera === chosen);
      if (camera !== chosen) continue;
      field.setAttribute("aria-activedescendant", item.id);
      if (isOpen) item.scrollIntoView({ block: "nearest" });
    }
  }
}
