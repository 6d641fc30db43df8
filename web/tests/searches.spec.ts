import { expect, test } from "./page";

test("pieces are placed and counted", async ({ visitor }) => {
  await visitor.open("piece=queen");
  await visitor.tab("Place");
  await expect(visitor.headline).toHaveText("8 pieces");
  await visitor.button("Count them all").click();
  // OEIS A000170.
  await expect(visitor.total).toContainText("92 placements");
  // OEIS A002562.
  await visitor.flag("Count up to symmetry").check();
  await expect(visitor.total).toContainText("12 distinct placements");
  await expect(visitor.total).toContainText("the 8 symmetries");
  await visitor.flag("Count up to symmetry").uncheck();

  await visitor.click("a1");
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("4 placements");
  await expect(visitor.squares).toContainText("a1");
  await visitor.choose("Forbid");
  await visitor.drag("b1", "b8");
  await expect(visitor.headline).toHaveText("7 pieces");
  await visitor.enter("Pieces: a number, or any", "8");
  await expect(visitor.headline).toHaveText("No placement");
  await expect(visitor.drawn).toContainText("Given: a1");
});

test("a distinct count says when no symmetry is left", async ({ visitor }) => {
  await visitor.open("ask=place&piece=queen&forbid=b1&distinct=1&count=1");
  await expect(visitor.total).toContainText(/^84 distinct placements .* No rotation or reflection keeps/);
});

test("a board is covered, and its covers are counted", async ({ visitor }) => {
  await visitor.open("piece=queen");
  await visitor.tab("Cover");
  // OEIS A075458 and A002564.
  await expect(visitor.headline).toHaveText("5 pieces");
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("4,860 covers");
  // OEIS A002568.
  await visitor.flag("Peaceful").check();
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("728 peaceful covers");
});

test("a long count shows progress, leaves the page free, and is cancelled", async ({ visitor, page }) => {
  await visitor.open("ask=place&piece=queen&board=18x18");
  await expect(visitor.headline).toHaveText("18 pieces");
  await visitor.button("Count them all").click();
  await expect(page.locator("#counting").getByRole("progressbar")).toBeVisible();
  await expect(page.locator("#counting-stage")).toContainText(/\d/);
  await visitor.button("Dark theme").click();
  await expect(page.locator("#picture [fill='#16181d']").first()).toBeVisible();
  await visitor.settled();

  await visitor.tab("Moves");
  await expect(page.locator("#counting-stage")).toContainText("The count on Place goes on.");
  await visitor.tab("Cover");
  await expect(visitor.button("Stop that count, and count these")).toBeVisible();
  await visitor.tab("Place");
  await expect(visitor.command).toContainText("--count");
  await expect(page.locator("#counting-stage")).toHaveText(/^(?!The count).*\d/);
  await visitor.settled();

  await expect.poll(() => page.workers().length).toBe(2);
  await visitor.button("Cancel").click();
  await expect(visitor.total).toContainText("Cancelled");
  await expect(visitor.button("Count them all")).toBeFocused();
  await expect.poll(() => page.workers().length).toBeLessThan(2);

  await visitor.button("Count them all").click();
  await visitor.enter("Board size", "6");
  await expect(visitor.total).toContainText("Count stopped");
  await visitor.button("Count them all").click();
  await expect(visitor.total).toContainText("4 placements");
});

test("a long search shows its best so far, and keeps it when cancelled", async ({ visitor, page }) => {
  await visitor.open("ask=cover&board=30x30");
  await expect(visitor.headline).toHaveText(/^\d+ pieces so far$/);
  await expect(visitor.detail).toContainText("Not proven");
  await visitor.button("Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(visitor.headline).toContainText("so far");
  await visitor.button("Dark theme").click();
  await expect(page.locator("#picture [fill='#16181d']").first()).toBeVisible();
  await expect(visitor.drawn).toContainText("White knight");
  await expect(visitor.headline).toContainText("so far");
  expect(page.workers()).toHaveLength(0);
  await visitor.button("Search again").click();
  await expect(page.getByRole("progressbar")).toBeVisible();

  // A new question takes the place of the one that is running.
  await visitor.enter("Board size", "4");
  await expect(visitor.headline).toHaveText("4 pieces");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a question that the library refuses shows why", async ({ visitor }) => {
  await visitor.open("ask=tour&board=infinite");
  await expect(visitor.headline).toHaveText("No answer here");
  await expect(visitor.detail).toContainText(/infinite|finite board/);
});
