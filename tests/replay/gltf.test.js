// Khronos's validator, on what `viewrig play --gltf` writes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { PLANTED, SCENES, scratch, viewrig } from "./command.js";

const flat = scratch("orthographic.toml");
fs.writeFileSync(flat, `${fs.readFileSync(PLANTED)}\n[lens]\northographic_height = 8\n`);

for (const scene of [...SCENES, PLANTED, flat]) {
  for (const name of ["camera.gltf", "camera.glb"]) {
    test(`${path.basename(scene)} gives a valid ${name}`, async () => {
      viewrig("play", scene, "--gltf", name);
      const bytes = new Uint8Array(fs.readFileSync(scratch(name)));
      const { issues, info } = await validator.validateBytes(bytes);
      assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
      assert.equal(info.animationCount, 1);
    });
  }
}
