import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

/** The names of the files that are fetched only to test a function. */
export const TESTER_FILE = /^(wazir_judge|judge|runner|sandbox|session)/;

/**
 * The size of the built files whose names pass `isWanted`, compressed by gzip at its default level.
 * @param {(name: string) => boolean} isWanted
 */
function compressedBytes(isWanted) {
  const entries = readdirSync(resolve(import.meta.dirname, "../dist"), { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile() && isWanted(entry.name))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  return files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
}

/** What every visitor downloads. */
export function downloadBytes() {
  return compressedBytes((name) => !TESTER_FILE.test(name));
}

/** What the first test of a function downloads besides. */
export function testerBytes() {
  return compressedBytes((name) => TESTER_FILE.test(name));
}
