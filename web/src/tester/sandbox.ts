/** Runs a pasted solution in a worker of a frame that has no origin and may make no request. */

import runnerAddress from "./runner.ts?worker&url";
import type { Description, RunnerJob, RunnerReport } from "./runner";

/** How long a worker may take to start and to run the solution's top-level code. */
const LOADING_SECONDS = 5;
/** Silence is measured in ticks, so that a page that was busy or asleep does not take that for a hang. */
const TICK_MILLISECONDS = 100;
/** The most text that one run may return: so much in all, and so much more for each call. */
const MOST_TEXT = 1 << 20;
const MOST_TEXT_PER_CALL = 4096;
/** The lines of up to so many calls are reported one by one, so that a hang among them is placed at once. */
const MOST_UNBATCHED = 256;

/** What came of one job. crates/wazir-judge has the same shape in Rust. */
export interface Run {
  described?: Description;
  /** A line of JSON for each call that returned or threw. */
  lines: string[];
  /** Why the job ended early, if it did. */
  stop?: "hang" | "flood" | { crash: string };
}

export class Sandbox {
  private constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly script: string,
    private readonly signal: AbortSignal,
  ) {}

  /** A sandbox that lasts until `signal` aborts. */
  static async open(signal: AbortSignal): Promise<Sandbox> {
    const response = await fetch(runnerAddress, { signal });
    if (!response.ok) throw new Error(`its runner could not be fetched (status ${response.status})`);
    // The function keeps the runner's names from the solution, which may well assign to a global `i`.
    const script = `(() => {${await response.text()}\n})()`;
    const frame = Object.assign(document.createElement("iframe"), { src: "sandbox.html", hidden: true });
    frame.setAttribute("sandbox", "allow-scripts");
    signal.throwIfAborted();
    signal.addEventListener("abort", () => frame.remove());
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.append(frame);
    });
    return new Sandbox(frame, script, signal);
  }

  /** Does `job`. It gives up on a call that takes over so many `seconds`. */
  async run(job: RunnerJob, seconds: number): Promise<Run> {
    if ((job.calls?.list.length ?? 0) > MOST_UNBATCHED) {
      const run = await this.runInNewWorker({ ...job, isBatched: true }, seconds);
      // A batch does not show which of its calls stopped the job, so then the job is done again without batches.
      if (!run.stop) return run;
    }
    return this.runInNewWorker(job, seconds);
  }

  private async runInNewWorker(job: RunnerJob, seconds: number): Promise<Run> {
    const { port1: reports, port2: workerEnd } = new MessageChannel();
    const calls = job.calls?.list.length ?? 0;
    const run: Run = { lines: [] };
    let room = MOST_TEXT + MOST_TEXT_PER_CALL * calls;
    let silentTicks = 0;
    let timer: number | undefined;
    run.stop = await new Promise<Run["stop"]>((end) => {
      timer = window.setInterval(() => {
        const patience = run.described ? seconds : LOADING_SECONDS;
        if (++silentTicks * TICK_MILLISECONDS > 1000 * patience || this.signal.aborted) end("hang");
      }, TICK_MILLISECONDS);
      reports.onmessage = ({ data }: MessageEvent<RunnerReport>) => {
        silentTicks = 0;
        if ("lines" in data) {
          for (const line of data.lines) {
            room -= line.length;
            if (room < 0) end("flood");
            else run.lines.push(line);
          }
        } else if ("crash" in data) {
          end({ crash: data.crash });
        } else {
          run.described = data.described;
        }
        if (run.described && run.lines.length === calls) end(undefined);
      };
      // A frame without an origin cannot be named.
      this.frame.contentWindow?.postMessage({ script: this.script, job }, "*", [workerEnd]);
    });
    clearInterval(timer);
    reports.close();
    this.signal.throwIfAborted();
    return run;
  }
}
