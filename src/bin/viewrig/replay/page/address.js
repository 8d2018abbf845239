// The address, which names the moment and the camera, and what else outlasts a reload.
"use strict";

/** In milliseconds. Browsers refuse a page that changes its address much more often. */
const ADDRESS_PAUSE = 350;

/**
 * `#t=SECONDS` waits at a time, and `#walker=ID` or `#camera=NAME` picks a camera.
 * @param {Player} player
 * @param {string} hash
 * @returns {string[]} What is wrong with the link.
 */
function followLink(player, hash) {
  const { replay } = player;
  const problems = [];
  let [time, camera] = /** @type {[number?, Camera?]} */ ([]);
  for (const [key, value] of new URLSearchParams(hash.slice(1))) {
    if (key === "t") {
      if (/^[+-]?(\d+\.?\d*|\.\d+)$/.test(value.trim())) time = Number(value);
      else problems.push(`“${value}” is not a time. Write seconds with a point, as in #t=12.5.`);
    } else if (key === "walker" || key === "camera") {
      const isWalker = key === "walker";
      camera = replay.cameras.find((one) => one.name === value && !!one.actor === isWalker);
      const what = isWalker && replay.watchers.length ? "camera for walker" : key;
      if (!camera) problems.push(`This page has no ${what} “${value}” to see through.`);
    } else {
      problems.push(`“${key}” means nothing in a link. Use t, walker or camera.`);
    }
  }
  if (time !== undefined) {
    player.seek(replay.nearestFrame(time));
    const [asked, shown] = [tidy(time), replay.time(player.frame).toFixed(3)];
    if (!replay.holds(time))
      problems.push(`There is no frame at ${asked} s. The nearest is at ${shown} s.`);
  }
  if (camera && time === undefined) player.choose(camera);
  else if (camera) player.pin(camera);
  if (problems.length) player.play(false);
  return problems;
}

/**
 * The link to what a player shows.
 * @param {Player} player
 */
function linkOf({ replay, frame, chosen }) {
  const texts = [3, 6].map((digits) => replay.time(frame).toFixed(digits));
  const t = texts.find((text) => replay.nearestFrame(Number(text)) === frame) ?? texts[1];
  const link = new URLSearchParams({ t });
  if (replay.isCrowd) link.set(chosen.actor ? "walker" : "camera", chosen.name);
  return `#${link}`;
}

/**
 * What a reload keeps. Names stand for things, since a new save may number them otherwise.
 * @param {Player} player
 */
function setupOf(player) {
  const { replay, map, isPlaying, isPinned } = player;
  const { center, size, zoom, isFollowing, isFitted } = map;
  return {
    link: linkOf(player),
    isPlaying,
    isPinned,
    rate: selectOf("rate").value,
    hidden: [...player.hidden].map((kind) => replay.data.kinds[kind].name),
    way: map.axes === MAP_AXES.above ? "above" : "beside",
    map: isFitted ? {} : { center, size, zoom, isFollowing, isFitted },
    showsCoverage: map.showsCoverage,
  };
}

/**
 * @param {Player} player
 * @param {ReturnType<typeof setupOf>} setup
 * @returns {string[]} What the page no longer has.
 */
function restore(player, setup) {
  const problems = followLink(player, setup.link);
  player.isPinned = setup.isPinned;
  selectOf("rate").value = setup.rate;
  for (const name of setup.hidden) player.hidden.add(player.replay.kind(name));
  element(setup.way).click();
  Object.assign(player.map, setup.map);
  if (player.map.coverage && !setup.showsCoverage) element("coverage").click();
  player.play(setup.isPlaying);
  return problems;
}

/**
 * Reads what this tab stored before it was reloaded, and stores it again before the next time.
 * @template T
 * @param {string} name
 * @param {() => T} read
 * @returns {T | undefined}
 */
function acrossReloads(name, read) {
  const key = `viewrig ${name} ${location.pathname}`;
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(key, JSON.stringify(read())));
    const [arrival] = performance.getEntriesByType("navigation");
    const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
    return (isReload && JSON.parse(storage.getItem(key) ?? "null")) || undefined;
  } catch {
    // The user has forbidden storage, and the address alone must do.
    return undefined;
  }
}

/** @param {Player} player */
function wireAddress(player) {
  let [timer, isStale, isReading] = [0, false, false];
  const write = () => {
    isStale = false;
    if (location.hash !== linkOf(player)) history.replaceState(null, "", linkOf(player));
  };
  const writeSoon = () => {
    if (timer || !isStale) return;
    write();
    timer = setTimeout(() => {
      timer = 0;
      writeSoon();
    }, ADDRESS_PAUSE);
  };
  /** @param {() => string[]} follow The address stays as it was typed, for the user to mend. */
  const read = (follow) => {
    [isReading, isStale] = [true, false];
    tell("message", follow().join("\n"));
    isReading = false;
  };

  const setup = acrossReloads("setup", () => setupOf(player));
  read(() => (setup ? restore(player, setup) : followLink(player, location.hash)));
  addEventListener("hashchange", ({ newURL }) => {
    // The event comes after the change, and a write may have slipped in between.
    if (location.href !== newURL) history.replaceState(null, "", newURL);
    read(() => followLink(player, location.hash));
  });
  player.addEventListener("move", () => {
    if (isReading) return;
    tell("message", "");
    isStale = true;
    writeSoon();
  });
  element("message").onclick = () => tell("message", "");
  // Each address goes into the browser's history, so play writes none until the user turns away.
  const catchUp = () => (isStale || player.isPlaying) && write();
  for (const type of ["pointerup", "blur", "beforeunload"]) addEventListener(type, catchUp);
  if (setup && !setup.isPlaying) write();
}
