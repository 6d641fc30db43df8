import { CLUES, expect, REGIONS, test, withText } from "./page";

test("a pasted tour, placement or cover is checked", async ({ visitor }) => {
  await visitor.open("ask=tour&board=4x3");
  await visitor.choose("Check");
  await expect(visitor.headline).toHaveText("Paste a tour");
  const answer = visitor.field("Your answer");
  await answer.fill("1 4 7 10\n12 9 2 5\n3 6 11 8");
  await expect(visitor.headline).toHaveText("A valid tour");
  await visitor.flag("Closed").check();
  await expect(visitor.headline).toHaveText("Not a valid closed tour");
  await answer.fill("[(0, 0), (1, 2), (1, 1)]");
  await expect(visitor.headline).toHaveText("Cannot be read");
  await visitor.flag("Zero-based").check();
  await expect(visitor.detail).toContainText("from 1,2 to 1,1, is illegal");

  await visitor.open("ask=check-place&board=4x4&piece=queen");
  await answer.fill("2 4 1 3");
  await expect(visitor.headline).toHaveText("A valid placement");
  await answer.fill("Q...\n....\n..Q.\n....");
  await expect(visitor.headline).toHaveText("Not a valid placement");
  await expect(visitor.detail).toContainText(/a4.*c2|c2.*a4/);
  await visitor.tab("Cover");
  await visitor.choose("Check");
  await answer.fill("b2 b3");
  await expect(visitor.headline).toHaveText("A valid cover");
  await visitor.flag("Peaceful").check();
  await expect(visitor.headline).toHaveText("Not a valid peaceful cover");
  await answer.fill("a1 ".repeat(40_000));
  await expect(answer).toHaveAccessibleDescription(/limit of 100,000 bytes/);
});

test("a numbered puzzle is pasted and played in any order", async ({ visitor, page }) => {
  await visitor.open("ask=clues&piece=wazir&board=4x4");
  await expect(visitor.headline).toContainText("to fill");
  await page.getByText("paste your own").click();
  await visitor.field("The puzzle, a row on each line").fill(CLUES);
  visitor.size = [3, 3];
  await expect(visitor.headline).toHaveText("6 blanks to fill");
  await visitor.click("a1");
  await expect(page.locator("#board-error")).toHaveText("2 on a1 would not be one move from 1 on a3");
  await visitor.click("a2", "b2");
  await visitor.button("Hint").click();
  await expect(visitor.headline).toHaveText("A mistake on a2");
  await expect(visitor.detail).toHaveText("The puzzle cannot be finished with your 2 there.");
  await visitor.click("b2", "a2");
  await visitor.enter("Number to write", "4");
  await expect(visitor.field("Number to write")).toHaveAccessibleDescription("4 is on c2 already");
  await visitor.click("c2", "b2", "a2", "a1", "b1", "b3", "c3");
  await expect(visitor.headline).toHaveText("Solved");
});

test("a puzzle of regions shows a clash, and is solved", async ({ visitor }) => {
  await visitor.open(withText("ask=regions&piece=queen&holes=a4", REGIONS));
  visitor.size = [4, 4];
  await expect(visitor.headline).toHaveText("4 pieces to place");
  await visitor.click("a4", "d1");
  await expect(visitor.headline).toHaveText("A clash");
  await visitor.click("d1");
  await visitor.button("Hint").click();
  await expect(visitor.headline).toHaveText("A mistake on a4");
  await visitor.choose("Rule out");
  await visitor.click("a4", "c1");
  await visitor.button("Hint").click();
  await expect(visitor.headline).toHaveText("A mistake on c1");
  await expect(visitor.detail).toContainText("with that square ruled out");
  await visitor.choose("Piece");
  await visitor.click("b4", "d3", "a2", "c1");
  await expect(visitor.headline).toHaveText("Solved");
  await visitor.tab("Moves");
  await expect(visitor.command).toHaveText("wazir moves queen c2 --holes a4");
  await visitor.tab("Place");
  await expect(visitor.headline).toHaveText("Solved");
});

for (const link of [
  "ask=clues&piece=king&board=4x4&difficulty=medium",
  "ask=regions&piece=RF&board=7x7&difficulty=hard",
]) {
  test(`a puzzle is made, kept in the link, and solved by its hints: ${link}`, async ({ visitor, page }) => {
    await visitor.open(link);
    await expect(visitor.headline).toHaveText(/^\d+ /);
    const first = await visitor.command.innerText();
    expect(first).toContain("printf");
    await visitor.button("New puzzle").click();
    await expect(visitor.command).not.toHaveText(first);
    await expect(visitor.command).toContainText("printf");
    await visitor.button("Undo").click();
    await expect(visitor.command).toHaveText(first);
    await expect(page).toHaveURL(/text=/);
    await visitor.settled();
    const moves = parseInt(await visitor.headline.innerText());
    for (let move = 0; move < moves; move++) {
      const square = await visitor.hinted();
      await expect(visitor.detail).toContainText(/The only|What if/);
      await visitor.click(square);
    }
    await expect(visitor.headline).toHaveText("Solved");
  });
}

test("a puzzle has its own piece, and a new one is made for another piece or difficulty", async ({ visitor, page }) => {
  await visitor.open("ask=place&piece=bishop&board=6x6");
  await visitor.choose("Puzzle");
  await expect(visitor.detail).toContainText("one star in each row, column and region");
  await expect(visitor.menu("Difficulty")).toHaveValue("easy");
  await visitor.tab("Tour");
  await expect(visitor.menu("Piece")).toHaveValue("bishop");
  await visitor.choose("Puzzle");
  await expect(visitor.detail).toContainText("one move of the king");
  await visitor.menu("Difficulty").selectOption("medium");
  await visitor.settled();
  await expect(visitor.menu("Difficulty")).toHaveValue("medium");

  // A pasted puzzle is graded, and its size is that of the next.
  await page.getByText("paste your own").click();
  await visitor.field("The puzzle, a row on each line").fill("1 2 3\n6 . 4\n7 8 9");
  await expect(visitor.menu("Difficulty")).toHaveValue("easy");
  await visitor.menu("Piece").selectOption("wazir");
  await expect(visitor.headline).toHaveText(/^[2-8] blanks to fill$/);
  await expect(visitor.field("Board size")).toHaveValue("3x3");

  // One that has no answer is kept for the piece that it is meant for.
  await visitor.open(withText("ask=clues", CLUES));
  await expect(visitor.headline).toHaveText("No answer for the knight");
  await visitor.menu("Piece").selectOption("wazir");
  await expect(visitor.headline).toHaveText("6 blanks to fill");
});

test("the answer is shown over the visitor's work, which a drag or a new line leaves alone", async ({
  visitor,
  page,
}) => {
  await visitor.open(withText("ask=regions&piece=queen&board=4x4&with=b4+d3", REGIONS));
  await visitor.button("Show the answer").click();
  await expect(visitor.squares).toHaveText("a2 b4 c1 d3");
  await visitor.button("Hide the answer").click();
  await visitor.choose("Rule out");
  await visitor.drag("a4", "d4");
  await visitor.drag("d3", "a3");
  await page.getByText("paste your own").click();
  await visitor.field("The puzzle, a row on each line").press("Enter");
  await expect(visitor.command).toContainText("--with 'b4 d3' --forbid 'a4 c4 d4 c3 b3 a3'");
  await expect(visitor.headline).toHaveText("2 pieces to place");
});

test("a Star Battle is made and solved", async ({ visitor, page }) => {
  await visitor.open("ask=regions&piece=RF");
  await visitor.menu("Stars").selectOption("2");
  visitor.size = [9, 9];
  await expect(visitor.headline).toHaveText("18 pieces to place");
  await expect(visitor.detail).toContainText("2 stars in each row, column and region");
  await visitor.button("Show the answer").click();
  await expect(visitor.headline).toHaveText("An answer");
  const stars = (await visitor.squares.innerText()).split(" ");
  for (const part of [0, 1]) {
    const lines = stars.map((square) => square.charAt(part));
    expect(lines.map((line) => lines.filter((other) => other === line).length)).toEqual(Array(18).fill(2));
  }
  await page.goto(`${await visitor.copied("Copy link")}&with=${stars.slice(1).join("+")}`);
  await visitor.click(await visitor.hinted());
  await expect(visitor.headline).toHaveText("Solved");
});

test("a Star Battle's hint gives its reason, or says that it has none", async ({ visitor, page }) => {
  const top = "AABBCCCCCC\nAABBBCCDCC\nAEEBECCDDD\nAEEEEEEFFD\nAAEFFFFFFF\n";
  const bottom = "GGGFFFHFFF\nGGFFFFHFFF\nGGFIFFHFFF\nGGIIIHHHFJ\nGGIIIIHJJJ\n";
  const puzzle = withText("ask=regions&piece=king&board=10x10&stars=2", top + bottom);
  await visitor.open(puzzle);
  await visitor.click(await visitor.hinted());
  await visitor.hinted();
  await expect(visitor.detail).toContainText("this one is taken from an answer");
  await expect(page.locator("#working")).toContainText("Rule out");

  await visitor.open(`${puzzle}&with=h1+a6+a9+b2+b4+j2`);
  expect(await visitor.hinted()).toBe("d3");
  await expect(visitor.detail).toHaveText(
    "Rule out a2, c2, d2, e2, f2, g2, h2 and i2: row 2 has all its stars. " +
      "Without d3, the region of d3 has too little room for its stars: put a star there.",
  );

  await visitor.open(`${puzzle}&with=h1&forbid=a6`);
  await visitor.button("Hint").click();
  await expect(visitor.headline).toHaveText("A mistake on a6");
});

test("a checked route is drawn only as far as its first illegal move, which is a fault", async ({ visitor }) => {
  for (const [board, text, sound, fault] of [
    ["5x5", "a1 b3 c4 e5 e4 c3", "a1 b3", "b3 to c4"],
    ["4x3", "1 4 7 10\n12 9 2 5\n6 3 11 11", "a3 c2", "c2 to b1"],
  ] as const) {
    await visitor.open(withText(`ask=check-tour&board=${board}`, text));
    await expect(visitor.detail).toContainText(`Move 2, from ${fault}, is illegal`);
    await expect(visitor.drawn).toContainText(`Route: ${sound}. Fault: ${fault}.`);
  }
});
