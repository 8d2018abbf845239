// The two browsers that the tests of the page share, and ways to look at a page.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after } from "node:test";
import { drawn, launch, newTab, open } from "./browser.js";
import { scratch, viewrig } from "./command.js";

const [browser, plain] = await Promise.all([launch(), launch({ webgl: false })]);
after(() => Promise.all([browser.close(), plain.close()]));
// Each new tab would start a process.
export const [tab, plainTab] = await Promise.all([newTab(browser), newTab(plain)]);
let pages = 0;

/** Runs the command with `--html`, and gives the page to `check`. */
export async function withPage(words, hash, check, page = tab) {
  const name = `${++pages}.html`;
  const outcome = viewrig(...words, "--html", name);
  await open(page, scratch(name), hash);
  try {
    await check(page, { ...outcome, bytes: fs.statSync(scratch(name)).size });
    assert.deepEqual(page.faults, []);
  } finally {
    await page.evaluate(() => player.isPlaying && player.play(false));
  }
}

/** As `withPage`, without WebGL, which in software costs far more than all the rest. */
export const withPlainPage = (words, hash, check) => withPage(words, hash, check, plainTab);

/** With WebGL in a thorough run only. */
export const withQuickPage = process.env.THOROUGH ? withPage : withPlainPage;

export async function text(page, selector) {
  await drawn(page);
  return page.$eval(selector, (node) => node.textContent);
}

/** What `measure` makes of a canvas's `ImageData`, just after a frame is drawn. */
export async function picture(page, id, measure) {
  const image = await page.evaluateHandle((id) => {
    player.draw();
    const source = document.getElementById(id);
    const pen = new OffscreenCanvas(source.width, source.height).getContext("2d");
    pen.drawImage(source, 0, 0);
    return pen.getImageData(0, 0, source.width, source.height);
  }, id);
  return image.evaluate(measure);
}

export const inked = (page, id) =>
  picture(page, id, ({ data }) => new Uint32Array(data.buffer).filter(Boolean).length);

/** Writes a scene, and gives the words that play it. */
export function playing(text) {
  fs.writeFileSync(scratch("scene.toml"), `version = 1\n${text}`);
  return ["play", "scene.toml"];
}

export const frameOf = async (page) => Number((await text(page, "#frame")).split(" ")[1]);

/** The text of an element, or nothing while it is hidden. */
export async function shown(page, selector) {
  await drawn(page);
  return page.$eval(selector, (node) => (node.hidden ? "" : node.textContent));
}

/** Moves the mouse to a pixel of an element. */
export async function hover(page, selector, [x, y]) {
  const box = await (await page.$(selector)).boundingBox();
  await page.mouse.move(Math.round(box.x + x), Math.round(box.y + y));
}

export async function click(page, selector, place) {
  await hover(page, selector, place);
  await page.mouse.down();
  await page.mouse.up();
}

/** Presses keys in turn. Each may start with `Shift+`. */
export async function press(page, ...keys) {
  for (const key of keys) {
    const shifted = key.startsWith("Shift+");
    if (shifted) await page.keyboard.down("Shift");
    await page.keyboard.press(key.replace("Shift+", ""));
    if (shifted) await page.keyboard.up("Shift");
  }
}

/** Changes the address after its `#`, as by typing there. */
export function link(page, hash) {
  const follow = (hash) =>
    new Promise((done) => {
      addEventListener("hashchange", () => done(), { once: true });
      history.replaceState(null, "", "#");
      location.hash = hash;
    });
  return page.evaluate(follow, hash);
}
