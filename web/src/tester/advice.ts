/** What to try when a function has not passed, in the page's own terms. The judge's advice names flags. */

import type { Exercise } from "./judge";

/** What was seen of a solution. */
export interface Evidence {
  /** The distinct lines of JSON that its calls gave. */
  lines: Set<string>;
  /** What the code outside its functions threw, if it did. */
  loadingError: string | undefined;
}

const CHOOSE_FORM = "Check the choice under “A square is”.";

/** Whether `value` is what the other choice under "It returns" asks for. */
function suitsOtherQuestion(value: unknown, question: Exercise["question"]): boolean {
  return question === "count-moves" ? Array.isArray(value) : question === "moves" && typeof value === "number";
}

/** Sentences that name the likely reasons why a function which is right would get the report `text`. */
export function advice(text: string, { lines, loadingError }: Evidence, { question }: Exercise): string[] {
  const values = [...lines].map((line) => (JSON.parse(line) as { value?: unknown }).value);
  const returned = values.filter((value) => value !== undefined);
  const sentences: string[] = [];
  if (/import statement|require is not defined/.test(text)) {
    sentences.push("The page has no modules: take out each import and require.");
  } else if (loadingError !== undefined && !text.includes(loadingError)) {
    sentences.push(`The code outside its functions stopped early, so later lines did not run: ${loadingError}`);
  }
  if (returned.length > 0 && returned.every((value) => value === null)) {
    sentences.push("It has to return its answer. What it prints is ignored.");
  } else if (returned.length > 0 && returned.every((value) => suitsOtherQuestion(value, question))) {
    sentences.push("Check the choice under “It returns”.");
  } else if (values.length === 1 && returned.length === 1) {
    sentences.push(`It gave one answer to every case, so it may take a square in another form. ${CHOOSE_FORM}`);
  } else if (/ --(like|matrix|zero-based)\b/.test(text)) {
    sentences.push(CHOOSE_FORM);
  }
  return sentences;
}
