// The page's elements, and the words that go in them.
"use strict";

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLCanvasElement} */
const canvasOf = (id) => /** @type {HTMLCanvasElement} */ (element(id));
/** @type {(id: string) => HTMLSelectElement} */
const selectOf = (id) => /** @type {HTMLSelectElement} */ (element(id));
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(tag: string, textContent: string) => HTMLElement} Names only ever go in as text. */
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
/** @type {(color: Color, alpha?: number) => string} */
const css = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;

/**
 * Gives an item a square of colour before its text.
 * @param {HTMLElement} item
 * @param {Color} color
 */
function swatch(item, color) {
  item.classList.add("swatch");
  item.style.setProperty("--kind", css(color));
  return item;
}

/**
 * Shows a text in an element, which is hidden while there is none.
 * @param {string} id
 * @param {string} text
 */
function tell(id, text) {
  // A screen reader says the text again each time that it is set.
  if (element(id).textContent !== text) element(id).textContent = text;
  element(id).hidden = !text;
}

/**
 * @param {number} from In seconds.
 * @param {number} until
 */
function spanText(from, until) {
  return `${from.toFixed(3)}${until > from ? ` to ${until.toFixed(3)}` : ""} s`;
}
