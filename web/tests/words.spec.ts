/** What the page says is so, and is said in the page's own terms. */

import { forPage } from "../src/wording";
import { CLUES, expect, test, withText } from "./page";

test("a message names no flag of the command line, and keeps the visitor's text", () => {
  const cases = [
    [
      '"--x `y`" is no clue: write a number or . for a blank, and name holes with --map-holes.',
      '"--x `y`" is no clue: write a number or . for a blank.',
    ],
    [
      '"a" and "b" are two marks: name the holes with --map-holes, or write "c" alike',
      '"a" and "b" are two marks: write "c" alike',
    ],
    ["Line 2 is odd. Give --each-line if each line is a route, or write one line.", "Line 2 is odd. Write one line."],
    ["put # before a remark (--skip N ignores the first N lines)", "put # before a remark"],
    ["no such piece: `wazir pieces` lists the names", "no such piece: the menu lists the names"],
  ] as const;
  for (const [message, wanted] of cases) expect(forPage(message)).toBe(wanted);
});

test("the words and the picture say what is so", async ({ visitor, page }) => {
  const cases = [
    ["ask=hand&piece=wazir&board=2x2&square=a1&route=a1+a2+b2+b1+a1", /^You have visited all 4 squares/],
    [withText("ask=check-tour", "(0, 0), (1, 2)"), /to count from 0, tick Zero-based, .* Matrix too\.$/],
    [withText("ask=clues&piece=wazir", `My puzzle\n${CLUES}`), /Ignored line 1 of the puzzle, "My puzzle"/],
    [withText("ask=clues&piece=wazir&numbers=2:a1", CLUES), /cannot be finished with your 2 there/],
    [withText("ask=check-tour&board=4x3", "0 3 6 9\n11 8 1 4\n2 5 10 17"), /^The number 7 is on no square/],
  ] as const;
  await visitor.open();
  for (const [link, detail] of cases) {
    await page.goto(`./#${link}&v=3`);
    await expect(visitor.detail).toHaveText(detail);
  }
  await expect(visitor.drawn).not.toContainText("End:");
  await visitor.tab("Moves");
  await visitor.enter("Square", "0,0");
  await expect(visitor.field("Square")).toHaveAccessibleDescription(/off the board.* rows from 1 to 3$/);
});
