/** Makes pasted code, which may be an ES module, into a script with the same functions on the same lines. */

/** The start of a line, or the end of what the loader puts before the solution's first line. */
const START = String.raw`(?<=^[ \t]*|eval\(wazirName\);[ \t]*)`;

/** Each form of `export`, and what takes its place. The loader finds functions by name, exported or not. */
const EXPORTS: [string, (found: string) => string][] = [
  [String.raw`export\s*\{[^{}]*\}`, (found) => found.replace(/[^\n]/g, "")],
  [String.raw`export[ \t]+default[ \t]+(?=(async\s+)?function[\s*]+[^\s*(]|class\s+[^\s{])`, () => ""],
  [String.raw`export[ \t]+default\b`, () => "exports.default ="],
  [String.raw`export[ \t]+(?=[a-z])`, () => ""],
];

export function asScript(code: string): string {
  let script = code;
  for (const [form, replacement] of EXPORTS) script = script.replace(new RegExp(START + form, "gm"), replacement);
  return script;
}
