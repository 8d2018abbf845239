// The replay page in a browser. Set SCREENSHOTS to a folder to keep a picture of each scene.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { drawn } from "./browser.js";
import { DATA, PLANTED, SCENES, attempt, rows, scratch } from "./command.js";
import {
  frameOf,
  inked,
  picture,
  playing,
  text,
  withPage,
  withPlainPage,
  withQuickPage,
} from "./pages.js";
// These run in this process, so that all share its browsers.
import "./controls.js";
import "./crowds.js";
import "./size.js";
import "./watch.js";

function assertShot(shot, row) {
  const numbers = [...shot.position, ...shot.rotation];
  ["x", "y", "z", "qx", "qy", "qz", "qw"].forEach((key, index) => {
    assert.ok(Math.abs(numbers[index] - row[key]) < 6e-5, `${key} at ${row.time} s`);
  });
}

const { SCREENSHOTS } = process.env;

for (const scene of SCENES) {
  const name = path.basename(scene, ".toml");
  const through = ["arena", "vr"].includes(name) || SCREENSHOTS ? withPage : withQuickPage;
  test(`${name} draws, and holds every frame of the CSV file`, () =>
    through(["play", scene, "--csv", "frames.csv"], "t=6", async (page) => {
      const shots = await page.evaluate(() =>
        upTo(player.replay.frames).map((at) => player.replay.shot(player.camera.series, at)),
      );
      const expected = rows("frames.csv");
      assert.equal(shots.length, expected.length);
      shots.forEach((shot, frame) => assertShot(shot, expected[frame]));

      const colors = await picture(
        page,
        through === withPage ? "world" : "map",
        ({ data }) => new Set(new Uint32Array(data.buffer)).size,
      );
      assert.ok(colors > (through === withPage ? 500 : 50), `${colors} colours`);
      const views = await page.evaluate(() => player.replay.moment(player.camera, 9).views.length);
      assert.equal(views, ["vr", "co-op"].includes(name) ? 2 : 1);
      if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
    }));
}

test("a ball is drawn where the lens puts it", () =>
  withPage(["play", PLANTED, "--csv", "frames.csv"], "t=0", async (page) => {
    const [red, width, height] = await picture(page, "world", ({ data, width, height }) => {
      const isRed = (at) =>
        data[at] > 2 * data[at + 1] && data[at] > 1.6 * data[at + 2] && data[at + 1] < 45;
      const red = upTo(width * height).filter((index) => isRed(index * 4));
      return [
        red.map((index) => ({ x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 })),
        width,
        height,
      ];
    });
    const mean = (axis) => red.reduce((sum, pixel) => sum + pixel[axis], 0) / red.length;
    // From (0, 2, 8), pitched down to (0, 1, 0), the ball is 3 m left, 0.5 m up and 9 m on.
    const pitch = Math.atan2(1, 8);
    const up = 0.5 * Math.cos(pitch) + 9 * Math.sin(pitch);
    const depth = 9 * Math.cos(pitch) - 0.5 * Math.sin(pitch);
    const tangent = Math.tan((rows("frames.csv")[0].fov_y_deg * Math.PI) / 360);
    const scale = Math.min(height, (width * 9) / 16) / 2 / tangent / depth;
    const off = Math.hypot(mean("x") - width / 2 + 3 * scale, mean("y") - height / 2 + up * scale);
    assert.ok(off < 1, `${off} pixels off`);
  }));

/** The middle of the red, the green and the blue pixels of the view, in screen units at 16:9. */
const primaries = (page) =>
  picture(page, "world", ({ data, width, height }) =>
    upTo(3).map((channel) => {
      const isPure = (at) =>
        upTo(3).every((other) =>
          other === channel ? data[at + other] > 90 : data[at + other] < 30,
        );
      const pixels = upTo(width * height).filter((index) => isPure(index * 4));
      const mean = (of) => pixels.reduce((sum, index) => sum + of(index) + 0.5, 0) / pixels.length;
      const half = Math.min(height, (width * 9) / 16) / 2;
      const [x, y] = [mean((index) => index % width), mean((index) => Math.floor(index / width))];
      return pixels.length ? [((x - width / 2) / half) * (9 / 16), (height / 2 - y) / half] : null;
    }),
  );

function assertNear(actual, wanted) {
  const off = Math.max(...wanted.flat().map((part, at) => Math.abs(part - actual.flat()[at])));
  assert.ok(off < 0.02, JSON.stringify(actual));
}

/** Tiny players, each inside a ball of their own colour, under a camera that looks along -Z. */
function amongBalls(places, more = "") {
  const names = ["a", "<b>b", "c"].slice(0, places.length);
  const colors = ["#ff0000", "#00ff00", "#0000ff"];
  const ball = (place, at) =>
    `{ sphere = { center = [${place}], radius = 0.4 }, color = "${colors[at]}" }`;
  const actors = names.map(
    (name, at) => `"${name}" = { position = [${places[at]}], height = 0.01 }`,
  );
  return playing(`${more}
    lens.orthographic_height = 10
    cameras.side = { rig = "follow", arm = [0, 0, 9], start = true }
    actors = { ${actors}, low = { position = [0, -99, 0] } }
    preview = { players = ${JSON.stringify(names)}, scenery = [${places.map(ball)}] }`);
}

test("each player of a split screen is in the middle of their viewport", () => {
  const places = [-50, 0, 50].map((x) => [x, 0, 0]);
  return withPage(amongBalls(places), "t=0.5", async (page) => {
    assertNear(await primaries(page), [
      [-0.5, 0],
      [0.5, 0.5],
      [0.5, -0.5],
    ]);
    assert.equal(await page.$("b"), null);
  });
});

test("a screen for two shows each on their own side of the line, or both as one", async () => {
  // The screen is 17.8 m by 10 m, and the reach is half of that.
  const slant = 0.5 * Math.SQRT1_2;
  for (const [x, y, wanted, split] of [
    [32, 18, [slant, slant], "100"],
    [1.6, -0.9, [0.18, -0.18], "0"],
  ]) {
    const places = [-1, 1].map((side) => [side * x, side * y, 0]);
    await withPage(amongBalls(places, "split_screen.joins = true"), "t=0.5", async (page) => {
      assertNear(await primaries(page), [wanted.map((part) => -part), wanted]);
      assert.match(await text(page, "#readout"), new RegExp(`split ${split}%`));
    });
  }
});

test("the scores of a group are listed and plotted", () => {
  const words = playing(`lens.field_of_view = 90
    cameras."<i>hidden" = { rig = "aim", eye = [0, 1.5, 3], start = true }
    cameras.clear = { rig = "aim", eye = [10, 1.5, 0] }
    groups.all.cameras = ["<i>hidden", "clear"]
    preview.scenery = { box = { min = [-1, 0, 1], max = [1, 3, 2] } }`);
  return withPlainPage(words, "t=0.5", async (page) => {
    // From 10 m the hero fills 0.09 of the screen, which is 0.3 of what is wanted.
    const listed = /clear 0.51: visible 1.00, size 0.30, place 1.00<i>hidden 0.00: visible 0.00/;
    assert.match(await text(page, "#labels"), listed);
    const rise = await picture(page, "timeline", ({ data, width, height }) => {
      const row = (height - MARGIN.top) / 3 - 8;
      const isCurve = (up) =>
        data[((height - 8 - up) * width + Math.floor(width * 0.8)) * 4 + 2] > 200;
      return upTo(Math.floor(row)).findLast(isCurve) / row;
    });
    assert.ok(Math.abs(rise - 0.51) < 0.06, `${rise}`);
  });
});

test("names stay text, and a warning leads to its frame", () =>
  withPlainPage(["play", PLANTED], "t=0.6", async (page) => {
    assert.equal(await text(page, "h1"), "</script><img src=x onerror=alert(1)> & <!-- $& \u2028");
    assert.match(await text(page, "#labels"), /<b id=bold>jerk<\/b>/);
    assert.match(await text(page, "#warnings"), /<b id=bold>jerk<\/b>.*pop/);
    assert.equal(await page.$("img, b, i"), null);
    await page.click("#warnings button");
    assert.match(await text(page, "#time"), /^1\.0/);
    const present = await page.evaluate(() =>
      [0, 60, 120].map((frame) => player.replay.moment(player.camera, frame).actors.length),
    );
    assert.deepEqual(present, [1, 2, 1]);
  }));

test("it steps, scrubs and plays", () =>
  withPlainPage(["play", PLANTED], "t=0.5", async (page) => {
    const frame = () => frameOf(page);
    await page.click("#forward");
    assert.equal(await frame(), 31);
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await frame(), 29);
    const { x, y, width } = await (await page.$("#timeline")).boundingBox();
    await page.mouse.move(x + width / 2, y + 40);
    await page.mouse.down();
    assert.ok(Math.abs((await frame()) - 60) < 10);
    await page.mouse.move(x + width + 50, y + 40);
    await page.mouse.up();
    assert.equal(await frame(), 120);
    await page.keyboard.press("Home");
    await page.keyboard.press(" ");
    await page.waitForFunction(() => player.frame > 10);
    await page.click("#play");
    assert.equal(await frame(), await frame());
  }));

test("the legend hides shapes, and the map follows", () =>
  withPlainPage(["play", SCENES[0]], "t=14", async (page) => {
    assert.ok((await inked(page, "overlay")) > 1000);
    await page.$$eval("#legend button", (chips) => chips.forEach((chip) => chip.click()));
    assert.equal(await inked(page, "overlay"), 0);
    const scale = async () => drawn(page).then(() => page.evaluate(() => player.map.scale));
    const whole = await scale();
    await page.click("#follow");
    assert.ok((await scale()) > whole);
    await page.click("#fit");
    assert.equal(await scale(), whole);
  }));

test("without WebGL the overlay, the map and the timeline remain", () =>
  withPlainPage(["play", SCENES[0]], "t=14", async (page) => {
    assert.equal(await page.$eval("#trouble", (node) => node.hidden), false);
    for (const id of ["overlay", "map", "timeline"]) assert.ok((await inked(page, id)) > 1000, id);
  }));

test("a click on a walker shows its camera, far from the origin too", () => {
  const walk = (id, time, x) => `${time},${id},${5e6 + x},0\n${time + 2},${id},${5e6 + x},3\n`;
  const tracks = `time,id,x,y\n${walk("<u>a", 0, 0)}${walk("b", 0, 6)}${walk("late", 900, 3)}`;
  fs.writeFileSync(scratch("walks.csv"), tracks);
  return withQuickPage(["crowd", "walks.csv", "--csv", "frames.csv"], "t=1", async (page) => {
    assert.match(await text(page, "#readout"), /^walker <u>a /);
    const mark = () => player.map.marks.find(({ thing }) => thing.name === "b").place;
    const [[x, y], box] = [await page.evaluate(mark), await (await page.$("#map")).boundingBox()];
    await page.mouse.click(box.x + x, box.y + y);
    assert.match(await text(page, "#readout"), /^walker b /);
    const shot = await page.evaluate(() => player.replay.shot(player.camera.series, player.frame));
    assertShot(
      shot,
      rows("frames.csv").find(({ id, time }) => id === "b" && Number(time) === 1),
    );
    await page.keyboard.press("End");
    assert.match(await text(page, "#readout"), /^walker late /);
    assert.equal(await text(page, "#time"), "902.000 s");
  });
});

/** Three who stand for 2 s, of whom the first hides the second from the south. */
function watched() {
  const places = { near: "0,0", "<i>far": "0,2", aside: "30,0" };
  const stands = Object.entries(places).map(([id, at]) => `0,${id},${at}\n2,${id},${at}\n`);
  fs.writeFileSync(scratch("stands.csv"), `time,id,x,y\n${stands.join("")}`);
  const [, scene] = playing(`
    cameras.south = { rig = "animated", anchor.position = [0, 1, 6] }
    cameras.west = { rig = "animated", anchor = { position = [-6, 1, 0], rotation = [0, -90, 0] }, lens = { field_of_view = 15, far = 20 } }`);
  return ["crowd", "stands.csv", "--scene", scene, "--sight", "sight.csv"];
}

test("a camera's boxes are those of the sight file, round the figures", () =>
  withPlainPage(watched(), "t=1&camera=south", async (page) => {
    const wanted = rows("sight.csv").filter(({ time, id }) => Number(time) === 1 && id === "south");
    const boxes = await page.evaluate(() =>
      player.replay.moment(player.camera, player.frame).shapes.filter(({ form }) => form === "box"),
    );
    assert.deepEqual(
      boxes.map(({ name }) => name),
      ["near", "<i>far"],
    );
    boxes.forEach(({ numbers }, at) => {
      ["left", "bottom", "right", "top", "visible"].forEach((key, index) => {
        assert.ok(Math.abs(numbers[index] - wanted[at][key]) < 6e-4, key);
      });
    });
    assert.match(await text(page, "#labels"), /2 in view, 1 hidden/);
    // The nearer box ends 1 m under the eye, from 6 m, and nothing is drawn below it.
    const foot = await picture(page, "overlay", ({ data, width, height }) => {
      const lowest = Math.floor(new Uint32Array(data.buffer).findLastIndex(Boolean) / width);
      return (lowest - height / 2) / (Math.min(height, (width * 9) / 16) / 2);
    });
    assert.ok(Math.abs(foot - 1 / 6 / Math.tan(Math.PI / 6)) < 0.02, `${foot}`);

    const mark = () => player.map.watchers.find(({ thing }) => thing.name === "west").place;
    const [[x, y], map] = [await page.evaluate(mark), await (await page.$("#map")).boundingBox()];
    await page.mouse.click(map.x + x, map.y + y);
    assert.match(await text(page, "#readout"), /^west /);
    assert.match(await text(page, "#labels"), /1 in view, 0 hidden/);
    assert.equal(await page.$("i"), null);
  }));

test("the map of the coverage agrees with the summary", () =>
  withPlainPage(watched(), "t=1", async (page, { stdout }) => {
    assert.match(stdout, /no camera 66.66%\n.*one camera 0.00%\n.*several cameras 33.33%/);
    assert.equal(await text(page, "#shares"), "no camera 66.66%one 0.00%several 33.33%");
    // Close in, a cell reaches well past the dot of its walker.
    const hueAt = async (x) => {
      await page.evaluate(
        (x) => Object.assign(player.map, { center: [x + 0.4, 0.4], size: [2, 2] }) && 0,
        x,
      );
      return picture(page, "map", ({ data, width, height }) => {
        const at = (Math.floor(height / 2) * width + Math.floor(width / 2)) * 4;
        return data[at + 3] < 110 ? "none" : data[at] > data[at + 2] ? "red" : "blue";
      });
    };
    assert.deepEqual([await hueAt(0), await hueAt(30), await hueAt(29)], ["blue", "red", "none"]);
    await page.click("#coverage");
    assert.equal(await hueAt(30), "none");
  }));

test("a crowd of 415 is whole, and under 20 MB", () => {
  const recorded = path.resolve(DATA, "ucy-students001.txt");
  // Without the recording, as many camera frames of the built-in crowd.
  const crowd = fs.existsSync(recorded) ? [recorded] : ["--cameras", "415", "--hz", "124"];
  return withPlainPage(
    ["crowd", ...crowd, "--rig", "fit"],
    "t=5",
    async (page, { stderr, bytes }) => {
      assert.ok(bytes < 20e6);
      assert.doesNotMatch(stderr, /note/);
      assert.match(await text(page, "#facts"), /^415 cameras/);
    },
  );
});

test("a larger crowd is thinned, and says so", () =>
  withQuickPage(["crowd", "--cameras", "2500"], "t=5", async (page, { stderr, bytes }) => {
    assert.ok(bytes < 20e6);
    for (const note of [stderr, await text(page, "#note")]) {
      assert.match(note, /2000 of 2500 walkers, 1 frame in 2/);
    }
    assert.equal(await text(page, "#frame"), "frame 150");
  }));

test("one sample makes a page", () => {
  fs.writeFileSync(scratch("one.txt"), "0 1 2 3\n");
  return withQuickPage(["crowd", "one.txt"], "", async (page) => {
    assert.match(await text(page, "#readout"), /^walker 1 /);
  });
});

test("the page replaces neither the tracks nor the CSV file", () => {
  fs.writeFileSync(scratch("kept.txt"), "0 1 2 3\n");
  assert.match(attempt("crowd", "kept.txt", "--html", "kept.txt").stderr, /it is the input file/);
  const both = attempt("crowd", "--csv", "kept.txt", "--html", "./kept.txt");
  assert.match(both.stderr, /name the same file/);
  assert.equal(fs.readFileSync(scratch("kept.txt"), "utf8"), "0 1 2 3\n");
});
