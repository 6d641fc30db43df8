/** Runs the command of each kind of state in a shell, and compares what it prints with the page. */

import { execFileSync, spawnSync } from "node:child_process";
import { delimiter, resolve } from "node:path";
import { ASKS } from "../src/state";
import { CLUES, expect, REGIONS, test, withText } from "./page";

const root = resolve(import.meta.dirname, "../..");
const PATH = [resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug"), process.env.PATH].join(delimiter);

type Page = Record<"headline" | "detail" | "squares" | "total" | "working" | "tone", string>;
type Agreement = (page: Page, command: { output: string; notes: string; status: number | null }) => void;

const bare = (text: string) => text.toLowerCase().replace(/\.$/, "").trim();
const numbers = (grid: string) => (grid.match(/\d+/g) ?? []).map(Number);

const squares: Agreement = (page, { output }) => expect(output).toBe(page.squares);
const reason: Agreement = (page, { notes, status }) => {
  expect([page.tone, status]).toEqual(["none", 1]);
  expect(notes.toLowerCase()).toContain(bare(page.detail.replace(/ Choose another piece.*/, "")));
};
const valid: Agreement = (page, { output }) => expect([page.tone, output]).toEqual(["found", "ok"]);
const count: Agreement = (page, { output }) => expect(page.total.split(" ")[0]?.replaceAll(",", "")).toBe(output);
const landing: Agreement = (page, { output, notes }) => {
  expect(page.headline).toBe(`Lands on ${output}`);
  // The command draws the board under its working.
  expect(notes.split("\n  +")[0]).toBe(page.working);
};
/** The command's answer has the hint's square, at `index` or at the hint's number if it is a tour. */
const hint =
  (index?: number): Agreement =>
  (page, { output }) => {
    const answer = output.split(" ");
    const [, number, square] = /^Try (?:(\d+) on )?(\w+)$/.exec(page.headline) ?? [];
    const place = number ? Number(number) - 1 : index;
    expect(place === undefined ? answer : [answer[place]]).toContain(square);
  };

const [clues, regions] = [withText("ask=clues&piece=wazir", CLUES), withText("ask=regions&piece=queen", REGIONS)];
const hand = "ask=hand&piece=wazir&board=3x2&closed=1";

const CASES: [Agreement, ...string[]][] = [
  [
    squares,
    "piece=%5BF%3FR%5D(1,4)&board=9x7&wrap=klein&holes=a1+d4&friends=b3&enemies=d3+g7",
    "board=infinite&square=-3,2&holes=-2,4+-4,4",
    "notation=2c&holes=a1&explain=1&distinct=1",
    "ask=distance&square=a1&to=h7&holes=b3&notation=3,2",
    "ask=tour&board=6x7&closed=1&seed=5&distinct=1",
    "ask=tour&board=6x6&piece=king&holes=c3&friends=a1&notation=2c",
    "ask=place&piece=queen&with=b1&forbid=a3+a4&pieces=7&notation=2c&peaceful=1",
    "ask=place&piece=queen&pieces=any",
    "ask=place&piece=king&pieces=most&board=4x4",
    "ask=cover&board=6x6&pieces=3",
    "board=hexagon:6&square=k3&holes=i6&enemies=g4",
    "ask=distance&piece=wazir&board=5x4&hex=1&square=a1&to=e4",
    "ask=place&piece=rook&board=triangle:5&square=a1",
    "ask=cover&board=4x4&piece=queen&peaceful=1",
    `${clues}&numbers=2:b3+3:c3+5:b2+6:a2+7:a1+8:b1&board=5x5&holes=a1&closed=1`,
    `${regions}&with=b4+d3+a2+c1&friends=a2&pieces=2`,
    `${regions}&answer=1`,
  ],
  [
    landing,
    "ask=shift&rows=-11&columns=25&explain=1",
    "ask=shift&shift_wrap=none&holes=a1",
    "ask=shift&wrap=mobius&columns=9&notation=2c&friends=a1",
    "ask=shift&board=infinite",
  ],
  [
    count,
    "ask=tour&board=5x5&count=1",
    "ask=tour&board=5x6&closed=1&count=1&distinct=1",
    "ask=place&piece=king&board=4x4&pieces=any&count=1",
    "ask=place&piece=queen&board=6x6&count=1&distinct=1",
    "ask=cover&board=5x5&count=1&peaceful=1&forbid=c3",
  ],
  [
    valid,
    `${hand}&route=a1+b1`,
    `${hand}&route=a1+b1+c1+c2+b2+a2`,
    withText("ask=check-tour&board=4x3", "It's mine:\n1 4 7 10\n12 9 2 5\n3 6 11 8"),
    withText("ask=check-tour&piece=wazir&board=3x1&square=a1&matrix=1&zero_based=1", "[(0, 0), (0, 1), (0, 2)]"),
    withText("ask=check-place&piece=queen&board=4x4&closed=1", "b4 d3 a2 c1"),
    withText("ask=check-cover&piece=queen&board=4x4", "b2 b3"),
  ],
  [
    reason,
    "ask=shift&shift_wrap=none&rows=9",
    "ask=distance&piece=bishop&to=c3",
    "ask=tour&board=5x5",
    "ask=place&piece=queen&with=a1+b2",
    `${hand}&route=a1+a2+b2+b1+c1+c2`,
    withText("ask=check-tour", "a1 b3 b4"),
    withText("ask=check-cover&piece=queen&board=4x4&peaceful=1", "b2 b3"),
    withText("ask=clues", CLUES),
    `${regions}&with=a4+d1`,
  ],
  [hint(0), `${hand}&hint=1`],
  [hint(2), `${hand}&route=a1+b1&hint=1`],
  [hint(), `${clues}&numbers=2:b3&hint=1`, `${regions}&forbid=a4&hint=1`],
  [
    (page, { status }) => expect([page.tone, status]).toEqual(["none", 1]),
    `${hand}&route=b1+b2&hint=1`,
    `${clues}&numbers=2:a2+3:b2&hint=1`,
    `${regions}&with=a4&hint=1`,
  ],
  [
    (page, { output }) => expect(page.detail).toBe(`from ${output.split(" ").slice(2, 4).join(" to ")}`),
    "ask=tour&step=3",
  ],
  [
    (page, { output }) => expect([page.headline, output]).toEqual(["Infinitely many moves", "infinite"]),
    "piece=rook&board=infinite",
  ],
  [
    (page, { output }) =>
      expect(page.detail).toContain(`${numbers(output).reduce((sum, moves) => sum + moves)} in all`),
    "ask=mobility&board=5x4&holes=a1",
  ],
  [
    (page, { output }) => expect(page.headline.replaceAll(",", "")).toBe(`${output} moves`),
    "ask=distance&board=infinite&square=0,0&to=1000000000000000000,0",
  ],
  [(page, { output }) => expect(page.headline).toBe(`At most ${Math.max(...numbers(output))} moves`), "ask=distance"],
];

test("the command of every state gives the page's answer", async ({ visitor, page }) => {
  test.setTimeout(1_200_000);
  execFileSync("cargo", ["build", "--quiet", "-p", "wazir-cli"], { cwd: root, stdio: "inherit" });
  const asked = CASES.flatMap(([, ...links]) => links.map((link) => new URLSearchParams(link).get("ask") ?? "moves"));
  expect(new Set(asked)).toEqual(new Set(ASKS));

  await visitor.open();
  for (const [agree, ...links] of CASES) {
    for (const link of links) {
      await test.step(link, async () => {
        await page.goto(`./#${link}&v=2`);
        await expect(page.locator("#notice")).toBeHidden();
        await visitor.settled();
        await expect(page.locator("#counting")).toBeHidden();
        const command = await visitor.copied("Copy command");
        const { stdout, stderr, status } = spawnSync("sh", ["-c", command], { env: { PATH }, encoding: "utf8" });
        expect(status, `${command}\n${stderr}`).toBeLessThan(2);
        const shown = await page.evaluate(() => {
          const ids = ["headline", "detail", "squares", "total", "working"];
          const texts = ids.map((id) => [id, document.getElementById(id)?.textContent]);
          return Object.fromEntries([...texts, ["tone", document.getElementById("answer")?.dataset.tone]]) as Page;
        });
        agree(shown, { output: stdout.trim(), notes: stderr.trim(), status });
      });
    }
  }
});
