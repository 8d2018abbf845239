// Links, the address, the keyboard, weights and warnings, on the page of a scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn } from "./browser.js";
import { SCENES } from "./command.js";
import {
  click,
  frameOf,
  hover,
  link,
  picture,
  playing,
  press,
  shown,
  text,
  withPlainPage,
} from "./pages.js";

const addressIs = (page, hash) =>
  page.waitForFunction((hash) => location.hash === hash, { timeout: 10_000 }, hash);

/** In Firefox, `reload` returns as soon as the old page writes its address. */
const reload = (page) =>
  Promise.all([new Promise((done) => page.once("load", done)), page.reload()]);

test("links and the keyboard, in the arena", (group) =>
  withPlainPage(["play", SCENES[0]], "t=20.333", async (page) => {
    await group.test("a link opens the nearest frame", async () => {
      assert.equal(await frameOf(page), 1220);
      const missed = await page.evaluate(() => {
        const { replay } = player;
        const opened = (frame, digits) => replay.nearestFrame(Number((frame / 60).toFixed(digits)));
        return upTo(replay.frames).filter((at) => opened(at, 3) !== at || opened(at, 2) !== at);
      });
      assert.deepEqual(missed, []);
      assert.equal(await shown(page, "#message"), "");
    });

    await group.test("the weights of a blend add up, in the list and on hover", async () => {
      const total = (text) => text.match(/\d+(?=%)/g).reduce((sum, part) => sum + Number(part), 0);
      assert.equal(total(await text(page, "#labels")), 100);
      await hover(page, "#timeline", [await page.evaluate(() => player.timeline.x(740)), 40]);
      assert.match(await shown(page, "#tip"), /avenue \d+%fight \d+%/);
      assert.equal(total(await shown(page, "#tip")), 100);
      await hover(page, "h1", [2, 2]);
    });

    await group.test(
      "a link that cannot be followed says why, and stays as it was typed",
      async () => {
        for (const [hash, message] of [
          ["t=12,5", /“12,5” is not a time.*#t=12\.5/],
          ["t=", /“” is not a time/],
          ["time=3", /“time” means nothing/],
          ["camera=%3Cb%3Ex", /no camera “<b>x”/],
          ["t=99", /no frame at 99 s\. The nearest is at 27\.000 s/],
        ]) {
          await link(page, hash);
          assert.match(await shown(page, "#message"), message);
          assert.equal(await page.evaluate(() => location.hash), `#${hash}`);
        }
        await press(page, "Escape");
        assert.equal(await shown(page, "#message"), "");
      },
    );

    await group.test("the address follows the moment, and a reload returns to it", async () => {
      await click(page, "#timeline", [await page.evaluate(() => player.timeline.x(600)), 40]);
      const frame = await frameOf(page);
      assert.ok(Math.abs(frame - 600) < 5);
      await addressIs(page, `#t=${(frame / 60).toFixed(3)}`);
      const entries = await page.evaluate(() => history.length);
      // More changes than a browser takes from a page in so short a time.
      await page.evaluate(() => upTo(301).forEach((frame) => player.seek(frame)));
      await addressIs(page, "#t=5.000");
      assert.equal(await page.evaluate(() => history.length), entries);
      await press(page, "ArrowRight", "ArrowRight");
      await reload(page);
      assert.equal(await frameOf(page), 302);
      await addressIs(page, "#t=5.033");
    });

    await group.test("a link wins over an address that is written late", async () => {
      const race = () =>
        new Promise((done) => {
          // The second move has to wait for its address, which the blur then writes.
          upTo(2).forEach((frame) => player.seek(frame));
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = "t=3";
          dispatchEvent(new Event("blur"));
        });
      await page.evaluate(race);
      assert.equal(await frameOf(page), 180);
      assert.equal(await page.evaluate(() => location.hash), "#t=3");
    });

    await group.test("after a speed is picked, the keys step and play", async () => {
      await link(page, "t=1");
      for (const key of ["ArrowRight", " "]) {
        await page.focus("#rate");
        await page.select("#rate", "0.5");
        await press(page, key);
        if (key === "ArrowRight") assert.equal(await frameOf(page), 61);
        assert.equal(await page.$eval("#rate", (list) => list.value), "0.5");
      }
      assert.ok(await page.evaluate(() => player.isPlaying));
    });

    await group.test("the keyboard takes long steps", async () => {
      await press(page, "Home", "Shift+PageDown", "PageDown", "PageDown", "PageUp");
      await press(page, "Shift+ArrowLeft");
      assert.equal(await frameOf(page), 11 * 60 - 10);
    });

    await group.test("the keyboard reaches the map, and pans and zooms it", async () => {
      const origin = () =>
        drawn(page).then(() =>
          page.evaluate(() => [...player.map.pixel([0, 0]), player.map.scale]),
        );
      const [frame, before] = [await frameOf(page), await origin()];
      await page.focus("#legend button:last-child");
      await press(page, "Tab", "ArrowRight", "Shift+ArrowUp");
      assert.equal(await page.evaluate(() => document.activeElement.id), "map");
      const moved = (await origin()).map((part, axis) => Math.round(part - before[axis]));
      assert.deepEqual([moved, await frameOf(page)], [[-40, 160, 0], frame]);
      await press(page, "+", "+", "-");
      assert.ok(Math.abs((await origin())[2] / before[2] - 1.5) < 1e-9);
      await press(page, "0", "Escape", "ArrowRight");
      assert.deepEqual([await origin(), await frameOf(page)], [before, frame + 1]);
      // A click on the map leaves the arrows to the replay.
      await click(page, "#map", [20, 20]);
      await press(page, "ArrowRight");
      assert.equal(await frameOf(page), frame + 2);
    });

    await group.test("the keys are listed", async () => {
      const isOpen = () => page.$eval("#keys", (dialog) => dialog.open);
      await press(page, "?");
      assert.ok(await isOpen());
      assert.match(await text(page, "#keys"), /Space.*Play or pause.*PgDn.*pan.*Zoom/s);
      await press(page, "Escape");
      assert.ok(!(await isOpen()));
    });
  }));

/** Nine cameras take a second each, but for one that has two frames. The hero is off from 5.1 to 6.8 s. */
function relay() {
  const starts = [0, 1, 2, 2.03, 3, 4, 7, 8, 9];
  const camera = (_, at) =>
    `cameras.c${at} = { rig = "animated", anchor.position = [0, 1, ${9 + at / 100}], priority = ${at}, shows_hero = true, blend_in = "cut" }`;
  const event = (time, at) => `{ time = ${time}, start = "c${at}" }`;
  const stop = ([time, x]) => `{ time = ${time}, position = [${x}, 0, 0] }`;
  return playing(`${starts.map(camera).join("\n")}
    preview.duration = 10
    events = [${starts.map(event)}]
    actors.hero.path = [${[
      [5.09, 0],
      [5.095, 50],
      [6.805, 50],
      [6.81, 0],
    ].map(stop)}]`);
}

test("weights and warnings", (group) =>
  withPlainPage(relay(), "t=0", async (page, { stdout }) => {
    const xOf = (time) => page.evaluate((time) => player.timeline.x(time * 60), time);

    await group.test(
      "each camera has a colour of its own, in the list and on the timeline",
      async () => {
        const colors = [];
        for (const time of [0.5, 1.5, 2.5, 3.5, 4.5, 7.5, 8.5, 9.5]) {
          await link(page, `t=${time - 0.2}`);
          await drawn(page);
          const listed = await page.$$eval("#labels li", (items) => {
            const item = items.find(({ textContent }) => textContent.endsWith(" 100%"));
            return getComputedStyle(item, "::before").backgroundColor;
          });
          const band = await picture(page, "timeline", ({ data, width }) => {
            const at =
              ((MARGIN.top + 6) * width + Math.round(player.timeline.x(player.frame + 12))) * 4;
            return `rgb(${data.slice(at, at + 3).join(", ")})`;
          });
          assert.equal(listed, band);
          colors.push(band);
        }
        assert.equal(new Set(colors).size, colors.length);
        assert.equal(
          await page.evaluate(() => new Set(upTo(256).map(cameraColor).map(String)).size),
          256,
        );
      },
    );

    await group.test("a band that is too short for its name has it on hover", async () => {
      await hover(page, "#timeline", [await xOf(2.01), 40]);
      assert.match(await shown(page, "#tip"), /^2\.0\d\d s.*c2/);
      // On a longer replay, the band is narrower than a pixel.
      const named = await page.evaluate(() => {
        const narrow = Object.assign(Object.create(player.timeline), { width: 35 });
        const hints = upTo(36).map((x) => narrow.hintsAt(MARGIN.left + x + 0.3));
        return hints.flat().filter(({ text }) => text.startsWith("c2")).length;
      });
      assert.equal(named, 1);
      await hover(page, "h1", [2, 2]);
      assert.equal(await shown(page, "#tip"), "");
    });

    await group.test("a warning has its span, in the list and on the timeline", async () => {
      assert.match(stdout, /5\.10 to 6\.80 s, camera `c5`: off screen/);
      assert.match(
        await text(page, "#warnings"),
        /^5\.100 to 6\.800 s · c5off screen: `hero` is out/,
      );
      const marked = await picture(page, "timeline", ({ data, width }) => {
        const isMarked = (x) => {
          const at = ((MARGIN.top - 2) * width + x) * 4;
          return data[at] > 240 && data[at + 2] < 80;
        };
        const columns = upTo(width).filter(isMarked);
        return [columns[0], columns.at(-1), columns.length];
      });
      const [from, to] = [await xOf(5.1), await xOf(6.8)];
      [from, to, to - from].forEach((x, at) =>
        assert.ok(Math.abs(marked[at] - x) < 3, `${marked}`),
      );
      await hover(page, "#timeline", [await xOf(6), 40]);
      assert.match(await shown(page, "#tip"), /off screen/);
      await press(page, "Home", "n");
      assert.equal(await frameOf(page), 306);
      assert.ok(await page.$("#warnings .now"));
      await press(page, "ArrowLeft");
      await drawn(page);
      assert.equal(await page.$("#warnings .now"), null);
    });
  }));
