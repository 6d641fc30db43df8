// Finds the functions of a JavaScript solution, and calls them. The harness and the playground share it, so it uses
// nothing of Node's.
"use strict";

const LONGEST_ERROR = 400;

/** A comment, or a string on one line. The first group holds a string. */
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/g;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** The ways in which a program reads its input or its arguments. */
const READS_INPUT = [
  /\bprocess\s*\.\s*(stdin|argv|openStdin)\b/,
  /\{[^{}]*\b(stdin|argv)\b[^{}]*\}\s*(=|from)/,
  /["'`](node:)?(readline[\w/-]*|prompt-sync|\/dev\/stdin)["'`]/,
  /\bread(File)?(Sync)?\s*\(\s*0\b/,
];

/**
 * A function of the solution. `call` makes a new instance first, if it is a method that needs one.
 * @typedef {{ name: string, code: Function, call: (...values: unknown[]) => unknown }} Definition
 */

/**
 * What loading the solution left: a way to look up its top-level names, its exports, and its first error.
 * @typedef {{ lookUp: (name: string) => unknown, exported: unknown, files: string[], error?: string }} Loaded
 */

/** @param {string} code */
function withoutComments(code) {
  return code.replace(COMMENT_OR_STRING, (_, string) => string ?? " ");
}

/** @param {string} source */
function isProgram(source) {
  return READS_INPUT.some((pattern) => pattern.test(withoutComments(source)));
}

/**
 * The message of `error`, with its line if it was thrown in one of these `files`.
 * @param {unknown} error
 * @param {string[]} files
 */
function errorWords(error, files) {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const place = stack.split("\n").find((line) => files.some((file) => line.includes(file)));
  const line = place?.match(/:(\d+)(:\d+\)?)?$/)?.[1];
  return String(error).slice(0, LONGEST_ERROR) + (line ? ` (line ${line})` : "");
}

/**
 * Runs the top-level code of `source`, once `compile` has made it ready. A demonstration that throws does no harm to
 * the functions before it.
 * @param {string} source
 * @param {string[]} files the names under which the code runs
 * @param {(code: string) => () => unknown} compile gives the function that runs `code` and returns its exports
 * @returns {Promise<Loaded>}
 */
async function load(source, files, compile) {
  /** @type {Loaded} */
  const loaded = { lookUp: () => undefined, exported: undefined, files };
  Object.assign(globalThis, { wazirLoaded: loaded });
  // This goes on the first line, so that line numbers stay true. It sees every top-level name, exported or not.
  const directive = /^\s*["']use strict["']/.test(withoutComments(source)) ? '"use strict";' : "";
  const run = compile(`${directive}wazirLoaded.lookUp = (wazirName) => eval(wazirName);${source.replace(/^#!/, "//")}`);

  const placeholder = loaded.lookUp;
  try {
    loaded.exported = await run();
  } catch (error) {
    if (loaded.lookUp === placeholder) throw error;
    loaded.error = errorWords(error, files);
  }
  return loaded;
}

/**
 * The functions that `source` defines: at its top level, in its classes and objects, and in its exports.
 * @param {string} source
 * @param {Loaded} loaded
 * @returns {Definition[]}
 */
function definitions(source, loaded) {
  /** @type {Definition[]} */
  const found = [];

  /** @type {(value: unknown) => value is Function} */
  const isOwn = (value) => typeof value === "function" && source.includes(Function.prototype.toString.call(value));

  /** @type {(name: string, code: unknown, owner: () => unknown) => void} */
  const addFunction = (name, code, owner) => {
    if (isOwn(code) && !found.some((definition) => definition.code === code)) {
      found.push({ name, code, call: (...values) => code.apply(owner(), values) });
    }
  };

  /** @type {(prefix: string, holder: object, owner: () => unknown) => void} */
  const addMethods = (prefix, holder, owner) => {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (name !== "constructor") addFunction(prefix + name, property.value, owner);
    }
  };

  /** @type {(name: string, value: any) => void} */
  const add = (name, value) => {
    if (isOwn(value) && /^class\b/.test(value.toString())) {
      addMethods(`${name}.`, value, () => value);
      if (value.length === 0) addMethods(`${name}.`, value.prototype, () => Reflect.construct(value, []));
    } else if (typeof value === "function") {
      addFunction(name, value, () => undefined);
    } else if (value?.constructor === Object) {
      addMethods(`${name}.`, value, () => value);
    }
  };

  for (const name of new Set(withoutComments(source).match(NAME))) {
    try {
      if (!["module", "exports", "this", "debugger"].includes(name)) add(name, loaded.lookUp(name));
    } catch {
      // It is a keyword, or no top-level name.
    }
  }
  if (typeof loaded.exported === "function") add(loaded.exported.name || "exports", loaded.exported);
  for (const [name, value] of Object.entries(loaded.exported ?? {})) add(name, value);
  return found;
}

/**
 * The text of each parameter of a function whose source is `code`.
 * @param {string} code
 */
function parameters(code) {
  const lone = code.match(/^(?:async\s+)?([\w$]+)\s*=>/);
  if (lone?.[1]) return [lone[1]];
  const texts = [""];
  let depth = 0;
  for (const character of code.slice(code.indexOf("(") + 1)) {
    if ("([{".includes(character)) depth += 1;
    if (")]}".includes(character)) depth -= 1;
    if (depth < 0) break;
    if (character === "," && depth === 0) texts.push("");
    else texts.push(`${texts.pop()}${character}`);
  }
  return texts.map((text) => text.trim()).filter(Boolean);
}

/** @param {Definition} definition */
function signature({ name, code }) {
  const text = code.toString().replace(COMMENT_OR_STRING, " ");
  const texts = parameters(text);
  const declared = [...text.matchAll(/\b(?:const|let|var)\s+([\w$]+)/g)].map((match) => match[1]);
  const local = new Set([...declared, ...(texts.join(" ").match(NAME) ?? [])]);
  // A function is used where it is called, or handed to another as in `map(name)`.
  const uses = text.matchAll(/([\w$]+)\s*\(|(?<=[(,]\s*)([\w$]+)(?=\s*[),])/g);
  const used = [...uses].map((match) => match[1] ?? match[2] ?? "");
  const fixed = texts.filter((parameter) => !parameter.startsWith("..."));
  return {
    name,
    parameters: fixed.map(() => "any"),
    required: code.length,
    is_variadic: fixed.length < texts.length,
    uses: [...new Set(used)].filter((word) => !local.has(word)),
  };
}

/**
 * A replacer for `JSON.stringify` that keeps sets, big integers, infinities and objects that have a text.
 * @param {string} _key
 * @param {any} value
 */
function plain(_key, value) {
  if (value === undefined) return null;
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (Symbol.iterator in value) return [...value];
  const hasText = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  return hasText ? String(value) : value;
}

/**
 * Calls `definition` with these `values`, and gives what it returned or threw as a line of JSON.
 * @param {Definition} definition
 * @param {unknown[]} values
 * @param {Loaded} loaded
 */
async function call(definition, values, loaded) {
  try {
    const value = definition.call(...values);
    return JSON.stringify({ value: value instanceof Promise ? await value : value }, plain);
  } catch (error) {
    const onLoading = loaded.error ? `\nwhile the file was loaded: ${loaded.error}` : "";
    return JSON.stringify({ error: errorWords(error, loaded.files) + onLoading });
  }
}

module.exports = { call, definitions, errorWords, isProgram, load, signature, withoutComments };
