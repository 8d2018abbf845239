// Picking a walker, keeping to it, and reading its warnings.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DATA, rows, scratch } from "./command.js";
import {
  click,
  frameOf,
  hover,
  link,
  picture,
  press,
  shown,
  text,
  withPage,
  withPlainPage,
} from "./pages.js";

const walkerOf = async (page) => (await text(page, "#readout")).split(/ +/)[1];

/** The pixel of the middle of a walker's head. */
function headOf(page, name) {
  return page.evaluate((name) => {
    player.draw();
    const { moment, regions } = player.shown;
    const { actor, feet } = moment.actors.find(({ actor }) => actor.name === name);
    const overlay = new Overlay(undefined, moment.views[0], regions[0]);
    return overlay.place(add(feet, [0, actor.height * 0.92, 0]));
  }, name);
}

const zara = path.join(DATA, "ucy-zara01-obsmat.txt");
const skip = !fs.existsSync(zara) && `there is no ${zara}`;
test("a click on a head in a recorded crowd picks its walker", { skip }, () =>
  withPlainPage(["crowd", zara, "--rig", "orbit"], "t=3&walker=1", async (page) => {
    await click(page, "#overlay", await headOf(page, "9"));
    assert.equal(await walkerOf(page), "9");
  }),
);

/** Walkers in a huddle for 4 s. Walker 1 leaves after 1 s, and walker 7 stays from 2 to 3 s. */
function huddle() {
  const ids = [1, 2, 7, 8, 9, 10, 11, 12, 70, 71, 100];
  const walk = (id, at) => {
    const [from, to] = { 1: [0, 1], 7: [2, 3] }[id] ?? [0, 4];
    const [x, y] = [((at * 7) % 5) * 0.3, at * 0.9];
    return `${from},${id},${x},${y + from}\n${to},${id},${x},${y + to}\n`;
  };
  fs.writeFileSync(scratch("huddle.csv"), `time,id,x,y\n${ids.map(walk).join("")}`);
  return ["crowd", "huddle.csv", "--rig", "orbit"];
}

test("the figure that is picked is the one that is drawn at the pointer", () =>
  withPage(huddle(), "t=2.5&walker=2", async (page) => {
    // Each walker gets a hue that the light keeps: none of one or two of red, green and blue.
    await page.evaluate(() => {
      const hue = (code) => [1, 2, 4].map((bit) => (code & bit ? 255 : 0));
      player.replay.actors.forEach((actor, at) => (actor.color = hue((at % 6) + 1)));
    });
    const { right, wrong } = await picture(page, "world", ({ data, width, height }) => {
      const codeOf = (color) => {
        const shares = color.map((part) => part / Math.max(...color));
        if (shares.some((share) => share > 0.25 && share < 0.5)) return 0;
        return shares.reduce((code, share, at) => code + (share >= 0.5) * 2 ** at, 0);
      };
      const drawnAt = (x, y) => codeOf([...data.subarray((y * width + x) * 4).subarray(0, 3)]);
      const { moment, regions } = player.shown;
      const tally = { right: 0, wrong: 0 };
      for (let y = 1; y < height - 1; y += 2) {
        for (let x = 1; x < width - 1; x += 2) {
          const code = drawnAt(x, y);
          const isEven = CORNERS.every(([u, v]) => drawnAt(x + u, y + v) === code);
          if (code === 0 || code === 7 || !isEven) continue;
          const actor = actorAt(player.replay, moment, regions, [x + 0.5, y + 0.5], []);
          const color = moment.actors.find((one) => one.actor === actor)?.color;
          tally[color && codeOf(color) === code ? "right" : "wrong"]++;
        }
      }
      return tally;
    });
    assert.ok(right > 100 && wrong === 0, `${right} right and ${wrong} wrong`);
  }));

test("walkers", (group) =>
  withPlainPage(huddle(), "t=2.5&walker=2", async (page) => {
    await group.test("a walker is named on hover, and picked by a click", async () => {
      await hover(page, "#overlay", [4, 60]);
      assert.equal(await shown(page, "#tip"), "");
      const head = await headOf(page, "9");
      await hover(page, "#overlay", head);
      assert.equal(await shown(page, "#tip"), "walker 9");
      await click(page, "#overlay", head);
      assert.equal(await walkerOf(page), "9");
      await page.waitForFunction(() => location.hash === "#t=2.500&walker=9");
      const mark = () => player.map.marks.find(({ thing }) => thing.name === "100").place;
      await hover(page, "#map", await page.evaluate(mark));
      assert.equal(await shown(page, "#tip"), "walker 100");
      await hover(page, "h1", [2, 2]);
    });

    await group.test(
      "the list is in numeric order, and what is typed there is the id",
      async () => {
        await page.click("#walker");
        const listed = await page.$$eval("#walkers li", (items) =>
          items.map((it) => it.textContent),
        );
        assert.equal(listed.join(" "), "1 2 7 8 9 10 11 12 70 71 100");
        await press(page, "7");
        assert.equal(await walkerOf(page), "7");
        await press(page, "ArrowDown", "Enter");
        assert.equal(await walkerOf(page), "70");
        // Walker 1 has left by now, and is passed on the way.
        await press(page, "c", "1", "1", "Enter");
        assert.deepEqual([await walkerOf(page), await frameOf(page)], ["11", 150]);
        assert.equal(await page.$eval("#walker", (field) => field.value), "11");
      },
    );

    await group.test("after a walker is picked, the keys step and play", async () => {
      await press(page, "c", "8", "ArrowRight");
      assert.deepEqual([await walkerOf(page), await frameOf(page)], ["8", 151]);
      await page.click("#walker");
      await page.click("#walkers li:nth-child(5)");
      await press(page, "ArrowRight");
      assert.deepEqual([await walkerOf(page), await frameOf(page)], ["9", 152]);
      await press(page, "c", "2", " ");
      assert.ok(await page.evaluate(() => player.isPlaying && player.chosen.name === "2"));
    });

    await group.test("a step out of a walker's stay and back keeps the walker", async () => {
      await link(page, "t=2&walker=7");
      await press(page, "ArrowLeft");
      assert.notEqual(await walkerOf(page), "7");
      assert.match(await shown(page, "#away"), /walker 7 is here only from 2\.000 to 3\.000 s/);
      const off = await picture(page, "timeline", ({ data, width, height }) => {
        const row = upTo(width).map((x) => (Math.round(height - 6) * width + x) * 4);
        const isGold = row.map((at) => data[at] > 240 && data[at + 2] < 80);
        const { timeline } = player;
        return [isGold.indexOf(true) - timeline.x(120), isGold.lastIndexOf(true) - timeline.x(180)];
      });
      assert.ok(
        off.every((pixels) => Math.abs(pixels) < 2.5),
        `${off}`,
      );
      await press(page, "ArrowRight");
      assert.deepEqual([await walkerOf(page), await shown(page, "#away")], ["7", ""]);
    });

    await group.test("a link to an absent walker says so", async () => {
      await link(page, "t=1&walker=55");
      assert.match(await shown(page, "#message"), /no walker “55”/);
      await link(page, "t=3.5&walker=1");
      assert.equal(await frameOf(page), 210);
      assert.match(await shown(page, "#away"), /walker 1 is here only from 0\.000 to 1\.000 s/);
      await page.click("#away");
      assert.deepEqual([await walkerOf(page), await frameOf(page)], ["1", 60]);
    });
  }));

test("a crowd's warnings have the spans of the CSV file, a cause and a total", () => {
  const words = ["crowd", "--cameras", "40", "--hz", "30", "--rig", "lock-on"];
  return withPlainPage([...words, "--csv", "frames.csv"], "t=0", async (page) => {
    const [frames, open, spans] = [rows("frames.csv"), new Map(), []];
    const conflicts = frames.filter(({ status }) => status.includes("conflict"));
    for (const { id, time, status } of frames) {
      if (!status.includes("conflict")) open.delete(id);
      else if (open.has(id)) open.get(id).until = Number(time);
      else spans.push(open.set(id, { id, from: Number(time), until: Number(time) }).get(id));
    }
    assert.ok(spans.some(({ from, until }) => until > from));
    const cameras = new Set(spans.map(({ id }) => id)).size;
    const percent = ((100 * conflicts.length) / frames.length).toFixed(2);
    const total = `conflict: ${spans.length} times in ${cameras} cameras, ${percent}% of all frames`;
    assert.ok((await text(page, "#totals")).includes(total), total);

    const listed = await page.$$eval("#warnings button", (all) => all.map((it) => it.textContent));
    for (const { id, from, until } of spans) {
      const span = `${from.toFixed(3)}${until > from ? ` to ${until.toFixed(3)}` : ""} s`;
      const start = `${span} · walker ${id}conflict: the enemy is out of place`;
      assert.match(listed.find((line) => line.startsWith(start)) ?? start, /\(.*-limited/);
    }
    await page.$eval("#warnings button:last-of-type", (button) => button.click());
    const [, time, id] = listed.at(-1).match(/^([\d.]+).*walker (\d+)/);
    assert.deepEqual([await walkerOf(page), await text(page, "#time")], [id, `${time} s`]);
  });
});
