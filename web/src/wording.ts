/** The library's messages are written for the command line. Here they come to speak of the page. */

/** The visitor's own text, which a message puts in quotation marks and which stays as it is. */
const QUOTED = /"(?:[^"\\]|\\.)*"/g;
/** Stands in for quoted text while a message is reworded. The library's quotations escape it. */
const PLACEHOLDER = "\0";
/** What joins two clauses. The mark of a blank, as in "write . for a blank", does not. */
const JOINT = /((?<! )\. |: |; |, or |, and )/;
const FLAG = /--[a-z]/;

/**
 * `message` without backticks, and without the clauses that advise a flag. Where the page `hasBoxes` for counting from
 * 0 and for matrices, those are named in place of their flags.
 */
export function forPage(message: string, hasBoxes = false): string {
  const quotations = message.match(QUOTED) ?? [];
  let words = message.replace(QUOTED, PLACEHOLDER).replace("`wazir pieces`", "the menu").replaceAll("`", "");
  if (hasBoxes) words = words.replace("give --zero-based", "tick Zero-based").replace("--matrix", "Matrix");
  words = words.replace(/ \(--[^)]*\)/g, "");

  const [first = "", ...rest] = words.split(JOINT);
  const restored = (clause: string) => clause.replaceAll(PLACEHOLDER, () => quotations.shift() ?? "");
  let kept = restored(first);
  /** The joint before a clause that was left out, which the next one takes over. */
  let openJoint: string | undefined;
  for (let index = 0; index < rest.length; index += 2) {
    const [ownJoint = "", clause = ""] = rest.slice(index);
    const joint = ownJoint === ". " ? ownJoint : (openJoint ?? ownJoint);
    const text = restored(clause);
    openJoint = FLAG.test(clause) ? joint : undefined;
    if (openJoint) continue;
    kept += joint + (joint === ownJoint || joint !== ". " ? text : text.charAt(0).toUpperCase() + text.slice(1));
  }
  return openJoint && message.endsWith(".") ? `${kept}.` : kept;
}
