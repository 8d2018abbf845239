// What a level's shapes cost a page.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { scratch, viewrig } from "./command.js";
import { playing, withPlainPage } from "./pages.js";

const ZONES = 1000;

/** A row of zones, each 2 m long, of which the hero enters four a second. */
function row(seconds) {
  const zone = (at) =>
    `zones.z${at} = { cameras = "main", box = { min = [${2 * at}, -1, -1], max = [${2 * at + 1.9}, 3, 1] } }`;
  const stop = (at) => `{ time = ${at / 4}, position = [${2 * at + 1}, 0, 0] }`;
  const list = (length, item) => Array.from({ length }, (_, at) => item(at));
  return playing(`cameras.main = { rig = "follow", start = true }
    preview = { duration = ${seconds}, rate = 24 }
    actors.hero.path = [${list(30, stop)}]
    ${list(ZONES, zone).join("\n")}`);
}

test("zones are stored once, however many the hero crosses, and each frame has them all", () => {
  viewrig(...row(1), "--html", "short.html");
  return withPlainPage(row(5), "t=2", async (page, { bytes: long }) => {
    const short = fs.statSync(scratch("short.html")).size;
    assert.ok(short < 500e3 && long - short < 10e3, `${short} and ${long} bytes`);
    for (const frame of [0, 6, 48, 120]) {
      const found = await page.evaluate((frame) => {
        const { replay } = player;
        const { shapes } = replay.moment(player.camera, frame);
        const of = (name, wanted) =>
          shapes.filter(({ kind, form }) => kind === replay.kind(name) && form === wanted);
        const starts = of("active zone", "line").map(({ numbers }) => numbers[0]);
        const names = of("active zone", "label").map((label) => replay.text(label));
        return [of("zone", "line").length, starts.length, Math.min(...starts), ...names];
      }, frame);
      assert.deepEqual(found, [(ZONES - 1) * 12, 12, frame / 3, `z${frame / 6}`]);
    }
  });
});
