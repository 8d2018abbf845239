// With `--watch`, takes up each new save. `beacon.rs` writes the script that tells of one.
"use strict";

/** In milliseconds. */
const WATCH_PAUSE = 250;

/** @typedef {{ edition: string | null, error: string | null }} News */

/** @type {News | undefined} What the script said when it last ran. */
let news;

/**
 * The script calls this.
 * @param {News} latest
 */
function takeNews(latest) {
  news = latest;
}

/** @param {string} edition This page's. */
function watch(edition) {
  /** @type {string | undefined} A page that is still not this one after a reload never will be. */
  let awaited = acrossReloads("edition", () => awaited ?? "");
  const hear = () => {
    tell("watching", news ? "watching" : "not watching");
    element("watching").classList.toggle("on", !!news);
    const error = news?.error && `${news.error}\n\nThis is the last save that played.`;
    tell("broken", error ?? "");
    if (news?.edition && news.edition !== edition && news.edition !== awaited) {
      awaited = news.edition;
      location.reload();
    } else {
      setTimeout(listen, news ? WATCH_PAUSE : 4 * WATCH_PAUSE);
    }
  };
  const listen = () => {
    news = undefined;
    const script = document.createElement("script");
    // The query keeps a browser from using its last copy.
    script.src = `${location.href.split(/[?#]/)[0]}.watch.js?${Date.now()}`;
    script.onload = script.onerror = () => {
      script.remove();
      hear();
    };
    document.head.append(script);
  };
  listen();
}
