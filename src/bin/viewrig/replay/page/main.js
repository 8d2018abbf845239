// The buttons, and the start.
"use strict";

/** @param {Player} player */
function wireTransport(player) {
  element("play").onclick = () => player.play(!player.isPlaying);
  element("back").onclick = () => player.step(-1);
  element("forward").onclick = () => player.step(1);
  element("away").onclick = () => player.choose(player.chosen);
  element("timeline").setAttribute("aria-valuemax", String(player.replay.frames - 1));
}

/** @param {Player} player */
function wireMap(player) {
  const { map } = player;
  const ways = /** @type {const} */ (["above", "beside"]);
  for (const way of ways) {
    element(way).onclick = () => {
      for (const other of ways) element(other).setAttribute("aria-pressed", String(other === way));
      map.look(way);
      player.redraw();
    };
  }
  element(map.isFlat() ? "beside" : "above").click();
  element("fit").onclick = () => {
    map.fit();
    player.redraw();
  };
  element("follow").onclick = () => {
    const shot = player.replay.shot(player.camera.series, player.frame);
    if (shot && !map.isFollowing) map.follow(shot);
    else map.isFollowing = false;
    player.redraw();
  };
}

/** @param {Player} player */
function wireCoverage(player) {
  const { map } = player;
  const [chip, list] = [element("coverage"), element("shares")];
  chip.hidden = !map.coverage;
  chip.onclick = () => {
    map.showsCoverage = !map.showsCoverage;
    chip.setAttribute("aria-pressed", String(map.showsCoverage));
    list.hidden = !map.showsCoverage;
    player.redraw();
  };
  map.coverage?.shares.forEach((share, cameras) => {
    // Rounded down, as in the command's summary.
    const percent = Math.floor(share * 1e4 + 1e-9) / 100;
    const item = create("li", `${COVERAGE_NAMES[cameras]} ${percent.toFixed(2)}%`);
    list.append(swatch(item, COVERAGE_COLORS[cameras]));
  });
}

/** @param {Player} player */
function wireView(player) {
  const { replay, hidden } = player;
  for (const kind of replay.kindsInUse()) {
    const { name, color } = replay.data.kinds[kind];
    const chip = swatch(create("button", name), color);
    chip.classList.add("chip");
    if (name === "weight") {
      const stripes = replay.weights.slice(0, 3).map(({ color }) => css(color));
      chip.style.setProperty("--kind", `linear-gradient(90deg, ${[...stripes, stripes.at(-1)]})`);
    }
    const press = () => chip.setAttribute("aria-pressed", String(!hidden.has(kind)));
    chip.onclick = () => {
      if (!hidden.delete(kind)) hidden.add(kind);
      player.redraw();
    };
    player.addEventListener("draw", press);
    element("legend").append(chip);
  }
  if (replay.watchers.length) element("picks").textContent = "Camera";
  element("picker").hidden = !replay.isCrowd;

  element("world").addEventListener("webglcontextlost", (event) => event.preventDefault());
  element("world").addEventListener("webglcontextrestored", () => {
    player.world = player.startWorld();
    player.redraw();
  });
  const layOut = () => {
    // The legend wraps to the width, which changes the height; twice is enough to settle.
    for (const _ of upTo(2)) {
      const width = element("stage").clientHeight * player.aspect + 2;
      element("panes").style.setProperty("--lens-width", `clamp(40%, ${width}px, 72%)`);
    }
    player.redraw();
  };
  addEventListener("resize", layOut);
  layOut();
}

/** @param {Replay} replay */
function start(replay) {
  const { title, note, edition } = replay.data;
  document.title = `${title} · viewrig`;
  element("title").textContent = title;
  element("note").textContent = element("note").title = note;
  if (edition) watch(edition);
  if (!replay.cameras.length) return undefined;
  const cameras = replay.isCrowd ? replay.cameras.length : replay.weights.length;
  const people =
    replay.isCrowd && !replay.watchers.length
      ? "click a walker to see through its camera"
      : counted(replay.actors.length, replay.isCrowd ? "walker" : "actor");
  element("facts").textContent = `${counted(cameras, "camera")} · ${people}`;

  document.body.classList.toggle("scored", replay.scores.length > 0);
  const player = new Player(replay);
  wireTransport(player);
  wireMap(player);
  wireCoverage(player);
  wireView(player);
  wirePointer(player);
  wireKeys(player);
  player.play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  wireAddress(player);
  return player;
}

const player = start(new Replay(JSON.parse(element("data").textContent ?? "")));
