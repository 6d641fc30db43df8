/** One test of a pasted solution: the judge asks for calls, and the sandbox makes them. */

import judgeAddress from "../../pkg/wazir_judge_bg.wasm.xz?url";
import { fetchModule } from "../module";
import { advice, type Evidence } from "./advice";
import type { Exercise, Step, ToJudge, Verdict } from "./judge";
import { Sandbox, type Run } from "./sandbox";

/** The judge's module, once a test has fetched it. */
let module: WebAssembly.Module | undefined;

/** The outcome of a test, with the names of the solution's functions. */
export interface Tested extends Verdict {
  names: string[];
}

function notRun(text: string, names: string[] = []): Tested {
  return { verdict: "not-run", text, pictures: null, names };
}

/** Sends `message` to the `judge`, and waits for its next step. */
function ask(judge: Worker, message: ToJudge): Promise<Step> {
  return new Promise((resolve, reject) => {
    judge.onmessage = ({ data }: MessageEvent<Step>) => resolve(data);
    judge.onerror = () => reject(new Error("its judge could not be started"));
    judge.postMessage(message);
  });
}

/** Tests the solution in `source`. Its workers last until `signal` aborts. */
export async function test(source: string, exercise: Exercise, signal: AbortSignal): Promise<Tested> {
  module ??= await fetchModule(judgeAddress);
  const seen: Evidence = { lines: new Set(), loadingError: undefined };
  const tested = await judged(source, exercise, module, seen, signal);
  if (tested.verdict === "ok") return tested;
  const notes = advice(tested.text, seen, exercise).map((sentence) => `note:     ${sentence}`);
  return { ...tested, text: [tested.text.trimEnd(), ...notes].join("\n") };
}

/** The judge's verdict on `source`. What the solution does is noted in `seen`. */
async function judged(
  source: string,
  exercise: Exercise,
  module: WebAssembly.Module,
  seen: Evidence,
  signal: AbortSignal,
): Promise<Tested> {
  const sandbox = await Sandbox.open(signal);
  const { described, stop } = await sandbox.run({ source }, 0);
  if (typeof stop === "object") return notRun(`it could not be loaded: ${stop.crash}`);
  if (!described) return notRun("it was stopped while it loaded: the code outside its functions does not end");
  if (described.isProgram) return notRun("it reads its input as a program does: paste a function, or use wazir test");
  const { signatures } = described;
  seen.loadingError = described.loadingError;
  const names = signatures.map(({ name }) => name);

  const judge = new Worker(new URL("./judge.ts", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => judge.terminate());
  let step = await ask(judge, { module, exercise, signatures });
  while ("calls" in step) {
    const runs: Run[] = [];
    for (const list of step.calls.lists) {
      const run = await sandbox.run({ source, calls: { function: step.calls.function, list } }, step.calls.seconds);
      runs.push(run);
      for (const line of run.lines) seen.lines.add(line);
      if (run.stop) break;
    }
    step = await ask(judge, { runs });
  }
  return "report" in step ? { ...step.report, names } : notRun(step.refusal, names);
}
