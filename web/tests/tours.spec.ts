import { expect, test } from "./page";

/** Asserts that `squares` is a knight's tour, with no help from the library. */
function expectKnightsTour(squares: string[], length: number): void {
  expect(new Set(squares).size).toBe(length);
  expect(squares).toHaveLength(length);
  for (const [index, to] of squares.slice(1).entries()) expectKnightsMove(squares[index], to);
}

function expectKnightsMove(from = "", to = ""): void {
  expect(Math.abs((from.charCodeAt(0) - to.charCodeAt(0)) * (Number(from[1]) - Number(to[1])))).toBe(2);
}

test("a tour is found, open or closed, and then another", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.tab("Tour");
  await expect(visitor.headline).toHaveText("A tour");
  expectKnightsTour((await visitor.squares.innerText()).split(" "), 64);

  await page.getByLabel("Closed", { exact: true }).check();
  await expect(visitor.headline).toHaveText("A closed tour");
  const first = await visitor.squares.innerText();
  expectKnightsTour(first.split(" "), 64);
  expectKnightsMove(first.slice(-2), "c2");
  await visitor.button("Another tour").click();
  await expect(visitor.squares).not.toHaveText(first);

  await visitor.enter("Board size", "5");
  await expect(visitor.headline).toHaveText("No closed tour");
  await expect(visitor.detail).toContainText("13");
  await expect(visitor.drawn).not.toContainText("Route");
  await visitor.flag("Closed").uncheck();
  await expect(visitor.headline).toHaveText("No tour from c2");
});

test("a tour is stepped through and played", async ({ visitor, page }) => {
  await visitor.open("ask=tour&board=4x3&square=a1");
  await expect(visitor.headline).toHaveText("A tour");
  const tour = (await visitor.squares.innerText()).split(" ");
  await visitor.button("Step back").click();
  await expect(visitor.headline).toHaveText("Move 10 of 11");
  await page.getByRole("slider").fill("2");
  await expect(visitor.headline).toHaveText("Move 2 of 11");
  await visitor.button("Step forward").click();
  await expect(visitor.drawn).toContainText(`White knight on ${tour[3] ?? ""}.`);
  await expect(visitor.drawn).toContainText(`Route: ${tour.slice(0, 4).join(" ")}.`);

  await visitor.stopClock();
  await visitor.button("Play").click();
  await expect(visitor.button("Pause")).toBeVisible();
  for (let move = 4; move <= 11; move++) {
    await page.clock.runFor(300);
    await expect(visitor.headline).toHaveText(move < 11 ? `Move ${move} of 11` : "A tour");
  }
  await visitor.button("Play").click();
  await visitor.button("Pause").click();
  await page.clock.runFor(1000);
  await expect(visitor.headline).toHaveText("Move 0 of 11");
  await expect(visitor.button("Play")).toBeVisible();
});

test("a closed tour of 100x100 is drawn", async ({ visitor }) => {
  await visitor.open("ask=tour&board=100x100&closed=1");
  await expect(visitor.detail).toHaveText("of 10,000 squares, from c2 and back");
  await expect(visitor.layer("tour")).toBeVisible();
  await visitor.button("Show all").click();
  expect(new Set((await visitor.squares.innerText()).split(" ")).size).toBe(10_000);
  await visitor.button("Show less").click();
  await expect(visitor.squares).toContainText("and 9,936 more");
});

test("a tour that is too large to draw is still answered", async ({ visitor, page }) => {
  await visitor.open("ask=tour&board=300x300&closed=1");
  await expect(visitor.detail).toContainText("of 90,000 squares, from c2 and back. The picture is too large");
  await expect(visitor.button("Play")).toBeDisabled();
  await visitor.button("Save PNG").click();
  await expect(page.locator("#shared")).toContainText("Nothing was saved");
});

test("a tour by hand refuses wrong moves, and can be undone", async ({ visitor, page }) => {
  await visitor.open("ask=tour");
  await visitor.choose("By hand");
  await visitor.click("a1", "b3");
  await expect(visitor.headline).toHaveText("2 squares visited");
  await expect(visitor.squares).toHaveText("a5 c1 c5 d2 d4");
  await visitor.click("b4");
  await expect(page.locator("#board-error")).toContainText("from b3 to b4, is illegal");
  await visitor.click("a1");
  await expect(page.locator("#board-error")).toContainText("is a repeat");
  await visitor.button("Undo").click();
  await expect(visitor.squares).toHaveText("b3 c2");
  await visitor.button("Start again").click();
  await visitor.click("b3", "d4", "c2", "a1");
  await expect(visitor.headline).toHaveText("Stuck");
  await visitor.button("Hint").click();
  await expect(visitor.headline).toHaveText("No way to finish");
  await visitor.click("a1");
  await expect(visitor.headline).toHaveText("3 squares visited");
});

test("to follow the hints makes a tour", async ({ visitor }) => {
  await visitor.open("ask=hand&board=4x3");
  const route: string[] = [];
  while (route.length < 12) {
    const square = await visitor.hinted();
    route.push(square);
    await visitor.click(square);
  }
  await expect(visitor.headline).toHaveText("A complete tour");
  expectKnightsTour(route, 12);
});

test("tours are counted", async ({ visitor, page }) => {
  // OEIS A165134 and A001230.
  await visitor.open("ask=tour&board=5x5");
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("1,728 tours");
  await visitor.enter("Board size", "6");
  await expect(visitor.total).toBeEmpty();
  await page.getByLabel("Closed", { exact: true }).check();
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("9,862 closed tours");
  await visitor.flag("Count up to symmetry").check();
  await expect(visitor.total).toContainText("1,245 distinct closed tours");
});

test("a count that is too large is foreseen, and the command is offered", async ({ visitor, page }) => {
  await visitor.open("ask=tour&closed=1");
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("A large count");
  await expect(page.locator("#offered")).toHaveText("wazir tour knight --closed --count");
  await visitor.button("Count here anyway").click();
  await visitor.button("Cancel").click();
  await expect(visitor.total).toContainText("Cancelled");

  await visitor.open("ask=tour&closed=1&board=40x40&count=1");
  await expect(visitor.total).toHaveText(/^Gave up It stopped early: the board is too wide/);
  await visitor.button("Count again").click();
  await expect(visitor.button("Count again")).toBeEnabled();
});
