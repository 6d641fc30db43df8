/** The worker that loads a pasted solution, and describes it or calls one of its functions. It does one job. */

import functions from "../../../crates/wazir-cli/src/solution/harness/functions.cjs";
import { asScript } from "./script";

export interface RunnerJob {
  source: string;
  /** Without it, the solution is only described. */
  calls?: { function: number; list: unknown[][] };
  /** Whether the lines of quick calls are reported together. A call that stops the job then loses some before it. */
  isBatched?: boolean;
}

export interface Description {
  isProgram: boolean;
  signatures: Signature[];
  /** What the code outside the functions threw, if it did. */
  loadingError?: string;
}

/** A solution that loads is described first. Then comes a line of JSON for each call. */
export type RunnerReport = { described: Description } | { crash: string } | { lines: string[] };
export type Signature = ReturnType<typeof functions.signature>;

/** The name under which the solution runs, by which a stack trace gives its lines. */
const FILE = "solution.js";
/** How long a batch of lines is gathered for. A message for each call would take far longer than most calls. */
const BATCH_MILLISECONDS = 20;

/** The function that runs `code` as a CommonJS module. */
function compile(code: string): () => unknown {
  const wrapped = `(function (module, exports) {${asScript(code)}\n})\n//# sourceURL=${FILE}`;
  const body = globalThis.eval(wrapped) as (module: object, exports: object) => void;
  const module = { exports: {} };
  return () => {
    body(module, module.exports);
    return module.exports;
  };
}

async function run({ source, calls, isBatched }: RunnerJob, report: (report: RunnerReport) => void): Promise<void> {
  if (functions.isProgram(source)) {
    report({ described: { isProgram: true, signatures: [] } });
    return;
  }
  const loaded = await functions.load(source, [FILE], compile);
  const definitions = functions.definitions(source, loaded);
  const signatures = definitions.map(functions.signature);
  report({ described: { isProgram: false, signatures, loadingError: loaded.error } });
  if (!calls) return;
  const definition = definitions[calls.function];
  if (!definition) throw new Error("it defines other functions each time that it is loaded");
  const lines: string[] = [];
  let reportedAt = performance.now();
  for (const values of calls.list) {
    lines.push(await functions.call(definition, values, loaded));
    if (isBatched && performance.now() - reportedAt < BATCH_MILLISECONDS) continue;
    report({ lines: lines.splice(0) });
    reportedAt = performance.now();
  }
  report({ lines });
}

onmessage = ({ data, ports: [port] }: MessageEvent<RunnerJob>) => {
  const report = (report: RunnerReport) => port?.postMessage(report);
  // What the solution prints goes nowhere, since a line for each call would swamp the browser.
  for (const name of ["log", "info", "debug", "warn", "error", "table"] as const) console[name] = () => undefined;
  addEventListener("error", (event) => event.preventDefault());
  run(data, report).catch((thrown: unknown) => report({ crash: functions.errorWords(thrown, [FILE]) }));
};
