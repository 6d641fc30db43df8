/** The worker that judges one test. crates/wazir-judge has the same shapes in Rust. */

import { initSync, Judge } from "../../pkg/wazir_judge";
import { json } from "../json";
import type { Signature } from "./runner";
import type { Run } from "./sandbox";

export interface Exercise {
  question: "shift" | "moves" | "count-moves";
  piece: string;
  board: string;
  hex: boolean;
  wrap: string | null;
  holes: string;
  friends: string;
  enemies: string;
  like: string;
  zero_based: boolean;
  matrix: boolean;
  has_negative_amounts: boolean;
  function: string | null;
}

export interface Verdict {
  verdict: string;
  text: string;
  /** The SVG of the failing case, light and dark. */
  pictures: [string, string] | null;
}

/** The first message starts the test, and each later one has the runs that the last step asked for. */
export type ToJudge = { module: WebAssembly.Module; exercise: Exercise; signatures: Signature[] } | { runs: Run[] };
export type Step =
  { calls: { function: number; lists: unknown[][][]; seconds: number } } | { report: Verdict } | { refusal: string };

let judge: Judge;

onmessage = ({ data }: MessageEvent<ToJudge>) => {
  try {
    if ("runs" in data) {
      judge.record(json(data.runs));
    } else {
      initSync({ module: data.module });
      judge = new Judge(json(data.exercise), json(data.signatures));
    }
    postMessage(JSON.parse(judge.next_step()));
  } catch (thrown) {
    postMessage({ refusal: String(thrown) });
  }
};
