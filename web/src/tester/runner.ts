/** The worker that loads a pasted solution, and describes it or calls one of its functions. It does one job. */

import functions from "../../../crates/wazir-cli/src/solution/harness/functions.cjs";

export interface RunnerJob {
  source: string;
  /** Without it, the solution is only described. */
  calls?: { function: number; list: unknown[][] };
}

/** A solution that loads is described first. Then comes a line of JSON for each call. */
export type RunnerReport = { described: { isProgram: boolean; signatures: Signature[] } } | { crash: string } | string;
export type Signature = ReturnType<typeof functions.signature>;

/** The name under which the solution runs, by which a stack trace gives its lines. */
const FILE = "solution.js";

/** The function that runs `code` as a CommonJS module. An ES module's functions are found without their `export`. */
function compile(code: string): () => unknown {
  const script = code.replace(/(?<=^\s*|eval\(wazirName\);)export\s+(default\s+)?(?=[a-z])/gm, "");
  const wrapped = `(function (module, exports) {${script}\n})\n//# sourceURL=${FILE}`;
  const body = globalThis.eval(wrapped) as (module: object, exports: object) => void;
  const module = { exports: {} };
  return () => {
    body(module, module.exports);
    return module.exports;
  };
}

async function run({ source, calls }: RunnerJob, report: (report: RunnerReport) => void): Promise<void> {
  if (functions.isProgram(source)) {
    report({ described: { isProgram: true, signatures: [] } });
    return;
  }
  const loaded = await functions.load(source, [FILE], compile);
  const definitions = functions.definitions(source, loaded);
  report({ described: { isProgram: false, signatures: definitions.map(functions.signature) } });
  if (!calls) return;
  const definition = definitions[calls.function];
  if (!definition) throw new Error("it defines other functions each time that it is loaded");
  for (const values of calls.list) report(await functions.call(definition, values, loaded));
}

onmessage = ({ data, ports: [port] }: MessageEvent<RunnerJob>) => {
  const report = (report: RunnerReport) => port?.postMessage(report);
  // What the solution prints goes nowhere, since a line for each call would swamp the browser.
  for (const name of ["log", "info", "debug", "warn", "error", "table"] as const) console[name] = () => undefined;
  addEventListener("error", (event) => event.preventDefault());
  run(data, report).catch((thrown: unknown) => report({ crash: functions.errorWords(thrown, [FILE]) }));
};
