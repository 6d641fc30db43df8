// Loads a JavaScript solution for `wazir test`, and describes it or calls one of its functions.
//
// It is started as `harness.cjs SOLUTION FOLDER`. The protocol is described in `mod.rs`. It ends after one request,
// so that each list of calls has a fresh state.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");
const { call, definitions, errorWords, isProgram, load, signature, withoutComments } = require("./functions.cjs");

const [SOLUTION, FOLDER] = process.argv.slice(2);
/** The names under which the solution's code runs. */
const FILES = [path.basename(SOLUTION), "module.mjs"];

/**
 * The function that runs the solution's `code`, as a CommonJS module or else as an ES module.
 * @param {string} code
 * @returns {() => unknown}
 */
function compile(code) {
  try {
    const parameters = ["require", "module", "exports", "__filename", "__dirname"];
    const body = vm.compileFunction(code, parameters, { filename: SOLUTION });
    const module = { exports: {} };
    return () => {
      body.call(module.exports, createRequire(SOLUTION), module, module.exports, SOLUTION, path.dirname(SOLUTION));
      return module.exports;
    };
  } catch (error) {
    if (!/\b(import|export|await)\b/.test(withoutComments(code))) throw error;
    // The copy of a module is in another folder, so its relative imports are made absolute.
    const copy = path.join(FOLDER, "module.mjs");
    const absolute = (/** @type {string} */ name) => new URL(name, pathToFileURL(SOLUTION)).href;
    fs.writeFileSync(copy, code.replace(/(?<=\bfrom\s*["'])\.\.?\/[^"']*/g, absolute));
    return () => import(pathToFileURL(copy).href);
  }
}

/**
 * Calls `definition` on each line of the input, and writes a line of output for each.
 * @param {import("./functions.cjs").Definition} definition
 * @param {import("./functions.cjs").Loaded} loaded
 */
async function callEach(definition, loaded) {
  const lines = fs.readFileSync(path.join(FOLDER, "input"), "utf8").split("\n").filter(Boolean);
  const output = fs.openSync(path.join(FOLDER, "output"), "a");
  for (const line of lines) {
    fs.writeSync(output, `${await call(definition, JSON.parse(line), loaded)}\n`);
  }
}

/** @param {string} line */
async function answer(line) {
  const [request, index] = line.trim().split("\t");
  const source = fs.readFileSync(SOLUTION, "utf8").replace(/^\uFEFF/, "");
  const describe = (/** @type {object[]} */ functions) => {
    const description = { is_program: isProgram(source), can_rerun: false, functions };
    fs.writeFileSync(path.join(FOLDER, "output"), JSON.stringify(description));
  };
  // Listing the functions of a program would run it, so that is done only when they are asked for.
  if (line.trim() === "describe" && isProgram(source)) return describe([]);

  const loaded = await load(source, FILES, compile);
  const found = definitions(source, loaded);
  if (request === "call") return callEach(found[Number(index)], loaded);
  return describe(found.map(signature));
}

async function main() {
  const exit = process.exit.bind(process);
  const line = fs.readFileSync(0, "utf8");
  // What the solution prints goes nowhere, and neither it nor its leftover work can end this process.
  process.stdout.write = () => true;
  process.stderr.write = () => true;
  process.exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  process.on("uncaughtException", () => {});
  try {
    await answer(line);
  } catch (error) {
    fs.writeSync(2, `${errorWords(error, FILES)}\n`);
    exit(1);
  }
  exit(0);
}

main();
