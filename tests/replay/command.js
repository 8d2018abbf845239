// The `viewrig` command, run in a folder that is removed afterwards.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SCENES = [
  "arena",
  "platformer",
  "lock-on",
  "vr",
  "action",
  "co-op",
  "courtyard",
  "racing",
  "planet",
  "metroidvania",
  "giant",
].map((name) => path.join(ROOT, `examples/scenes/${name}.toml`));
export const PLANTED = path.join(ROOT, "tests/replay/planted.toml");

export const DATA = path.resolve(process.env.VIEWRIG_DATA ?? path.join(ROOT, "../shared/data"));

const program = path.resolve(process.env.VIEWRIG ?? path.join(ROOT, "target/debug/viewrig"));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "viewrig-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

export const scratch = (name) => path.join(folder, name);

export function attempt(...words) {
  return spawnSync(program, words, { cwd: folder, encoding: "utf8" });
}

/** Leaves the command running. */
export const begin = (...words) => spawn(program, words, { cwd: folder });

export function viewrig(...words) {
  const outcome = attempt(...words);
  assert.equal(outcome.status, 0, outcome.error ?? outcome.stderr);
  return outcome;
}

/** The rows of a CSV file with no comma inside a field. */
export function rows(name) {
  const lines = fs.readFileSync(scratch(name), "utf8").trim().split(/\r?\n/);
  const [header, ...rest] = lines.map((line) => line.split(","));
  return rest.map((row) => Object.fromEntries(header.map((key, index) => [key, row[index]])));
}
