/** One test of a pasted solution: the judge asks for calls, and the sandbox makes them. */

import judgeAddress from "../../pkg/wazir_judge_bg.wasm.xz?url";
import { fetchModule } from "../module";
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
  const sandbox = await Sandbox.open(signal);
  const { described, stop } = await sandbox.run({ source }, 0);
  if (typeof stop === "object") return notRun(`it could not be loaded: ${stop.crash}`);
  if (!described) return notRun("it was stopped while it loaded: the code outside its functions does not end");
  if (described.isProgram) return notRun("it reads its input as a program does: paste a function, or use wazir test");
  const { signatures } = described;
  const names = signatures.map(({ name }) => name);

  const judge = new Worker(new URL("./judge.ts", import.meta.url), { type: "module" });
  signal.addEventListener("abort", () => judge.terminate());
  let step = await ask(judge, { module, exercise, signatures });
  while ("calls" in step) {
    const runs: Run[] = [];
    for (const list of step.calls.lists) {
      const run = await sandbox.run({ source, calls: { function: step.calls.function, list } }, step.calls.seconds);
      runs.push(run);
      if (run.stop) break;
    }
    step = await ask(judge, { runs });
  }
  return "report" in step ? { ...step.report, names } : notRun(step.refusal, names);
}
