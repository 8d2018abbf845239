// The keyboard, and the list of its keys.
"use strict";

/** In pixels, and as a factor. */
const PAN_STEP = 40;
const ZOOM_STEP = 1.5;

/**
 * @typedef {object} Command
 * @property {string} caps The keys as they are listed, with spaces between.
 * @property {string} meaning
 * @property {string[]} keys As `KeyboardEvent` names them, with letters in lower case.
 * @property {(which: number, shift: boolean) => void} run It is given the key's place in `keys`.
 * @property {string} [within] The id of the element that must have the focus.
 */

/**
 * In the order that they are listed in.
 * @param {Player} player
 * @returns {Command[]}
 */
function commandsOf(player) {
  const { replay, map, timeline } = player;
  const dialog = /** @type {HTMLDialogElement} */ (element("keys"));
  /** @type {Command[]} */
  const crowd = [
    {
      caps: "C",
      meaning: "Go to the list of cameras: type a name, or use ↑ and ↓",
      keys: ["c"],
      run: () => element("walker").focus(),
    },
  ];
  return [
    {
      caps: "Space",
      meaning: "Play or pause",
      keys: [" "],
      run: () => player.play(!player.isPlaying),
    },
    {
      caps: "← →",
      meaning: "Step one frame, or ten with Shift",
      keys: ["ArrowLeft", "ArrowRight"],
      run: (which, shift) => player.step((which ? 1 : -1) * (shift ? 10 : 1)),
    },
    {
      caps: "PgUp PgDn",
      meaning: "Step one second, or ten with Shift",
      keys: ["PageUp", "PageDown"],
      run: (which, shift) => player.skip((which ? 1 : -1) * (shift ? 10 : 1)),
    },
    {
      caps: "Home End",
      meaning: "Go to the start or the end",
      keys: ["Home", "End"],
      run: (which) => player.seek(which * replay.frames),
    },
    {
      caps: "P N",
      meaning: "Go to the previous or the next warning",
      keys: ["p", "n"],
      run: (which) => {
        const way = which ? 1 : -1;
        const ahead = timeline.warnings.filter(({ first }) => (first - player.frame) * way > 0);
        const warning = ahead.at(which - 1);
        if (warning) player.goTo(warning);
      },
    },
    ...(replay.isCrowd ? crowd : []),
    {
      caps: "M",
      meaning: "Go to the map, or leave it",
      keys: ["m"],
      run: () => (document.activeElement === map.canvas ? map.canvas.blur() : map.canvas.focus()),
    },
    {
      caps: "← → ↑ ↓",
      meaning: "On the map: pan, or further with Shift",
      keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
      within: "map",
      run: (which, shift) => {
        const pixels = PAN_STEP * (which % 2 ? -1 : 1) * (shift ? 4 : 1);
        map.isFollowing = false;
        map.pan(which < 2 ? pixels : 0, which < 2 ? 0 : pixels);
      },
    },
    {
      caps: "− +",
      meaning: "Zoom the map",
      keys: ["-", "+", "="],
      run: (which) => map.magnify(which ? ZOOM_STEP : 1 / ZOOM_STEP),
    },
    {
      caps: "0 F",
      meaning: "Fit the map to the action, or follow the camera",
      keys: ["0", "f"],
      run: (which) => element(which ? "follow" : "fit").click(),
    },
    {
      caps: "Esc",
      meaning: "Leave the map or a list, or close a message",
      keys: ["Escape"],
      run: () => {
        tell("message", "");
        if (dialog.open) dialog.close();
        else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      },
    },
    {
      caps: "?",
      meaning: "List the keys",
      keys: ["?"],
      run: () => (dialog.open ? dialog.close() : dialog.showModal()),
    },
  ];
}

/** @param {Player} player */
function wireKeys(player) {
  const commands = commandsOf(player);
  const dialog = /** @type {HTMLDialogElement} */ (element("keys"));
  for (const { caps, meaning } of commands) {
    const term = create("dt", "");
    term.append(...caps.split(" ").map((cap) => create("kbd", cap)));
    dialog.querySelector("dl")?.append(term, create("dd", meaning));
  }
  element("help").onclick = () => dialog.showModal();
  dialog.onclick = () => dialog.close();

  addEventListener("keydown", (event) => {
    const { target, shiftKey, ctrlKey, metaKey, altKey } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (ctrlKey || metaKey || altKey || player.picker.takes(key)) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    const fitting = commands.filter(({ keys }) => keys.includes(key));
    const command =
      fitting.find(({ within }) => within && element(within) === target) ??
      fitting.find(({ within }) => !within);
    if (!command) return;
    event.preventDefault();
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) target.blur();
    command.run(command.keys.indexOf(key), shiftKey);
    player.redraw();
  });
}
