// @ts-check
// Runs the WebAssembly build of the self-test, and exits with its status.
import { readFileSync } from "node:fs";

/** @type {(byte: number) => boolean} */
const put = (byte) => process.stdout.write(Uint8Array.of(byte));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { put } });
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
