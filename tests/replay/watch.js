// An open page, while `play --watch` plays each save of its scene.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import { test } from "node:test";
import { drawn, open } from "./browser.js";
import { begin, scratch } from "./command.js";
import { frameOf, plainTab, press, shown, text } from "./pages.js";

/** A name that an address must escape. */
const PAGE = "a #1 ü.html";

function save(arm, key = "arm") {
  const camera = `cameras.main = { rig = "follow", start = true, ${key} = [0, 0, ${arm}] }`;
  fs.writeFileSync(scratch("tuned.toml"), `version = 1\n${camera}\npreview.duration = 2`);
}

async function watching(context) {
  const child = begin("play", "tuned.toml", "--html", PAGE, "--watch");
  context.after(() => child.kill());
  for await (const line of readline.createInterface(child.stdout)) {
    if (line.startsWith("wrote")) return child.stdout.resume() && child;
  }
  assert.fail("the command has ended");
}

/** Waits for a text, through any reload. */
async function until(page, selector, pattern) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
    const read = (node) => (node.hidden ? "" : node.textContent);
    if (pattern.test(await page.$eval(selector, read).catch(() => "\0"))) return drawn(page);
    await new Promise((done) => setTimeout(done, 100));
  }
  assert.match(await shown(page, selector), pattern);
}

test("an open page takes up each save, and stays as it was", async (context) => {
  save(5);
  const first = await watching(context);
  const page = await open(plainTab, scratch(PAGE), "t=1");
  context.after(() => page.goto("about:blank"));
  await until(page, "#watching", /^watching/);
  await page.select("#rate", "0.25");
  await page.click("#legend button");
  await press(page, "ArrowRight", "+");
  const setup = () =>
    page.evaluate(() => [
      player.isPlaying,
      player.map.scale,
      document.getElementById("rate").value,
      document.querySelector("#legend button").ariaPressed,
    ]);
  const before = await drawn(page).then(setup);

  save(17);
  await until(page, "#readout", /z 17\.00/);
  assert.deepEqual([await frameOf(page), await setup()], [61, before]);
  assert.equal(before[3], "false");

  save(9, '"<b>arms"');
  await until(page, "#broken", /tuned\.toml.*<b>arms/s);
  assert.match(await text(page, "#readout"), /z 17\.00/);
  save(9);
  await until(page, "#readout", /z 9\.00/);
  assert.deepEqual([await frameOf(page), await shown(page, "#broken")], [61, ""]);
  assert.deepEqual(page.faults, []);

  first.kill("SIGINT");
  await once(first, "exit");
  assert.ok(!fs.existsSync(scratch(`${PAGE}.watch.js`)));
  await until(page, "#watching", /^not watching/);
  save(3);
  await watching(context);
  await until(page, "#readout", /z 3\.00/);
  assert.equal(await frameOf(page), 61);
});
