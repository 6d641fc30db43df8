/** A click acts on what was under the pointer, and on nothing that is hidden. */

import { CLUES, expect, test, withText } from "./page";

test("a typed value counts before the click that follows it", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.choose("Hole");
  await visitor.field("Board size").fill("12x12");
  const [x, y] = await visitor.at("g7");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 1, y + 1);
  await page.mouse.up();
  await expect(visitor.command).toHaveText("wazir moves knight c2 --board 12x12 --holes g7");

  // A refusal moves the buttons under it, but only after the click.
  await visitor.field("Board size").fill("wrong");
  expect(await visitor.copied("Copy link")).toContain("board=12x12");
  await visitor.field("Board size").fill("9");
  expect(await visitor.copied("Copy link")).toContain("board=9x9");
  await visitor.tab("Cover");
  await visitor.field("Board size").fill("4");
  await visitor.flag("Peaceful").check();
  await visitor.field("Board size").fill("3");
  await Promise.all([page.waitForEvent("download"), visitor.button("Save SVG").click()]);
  await expect(visitor.command).toHaveText("wazir cover knight --peaceful --board 3x3");

  await visitor.open(withText("ask=clues&piece=wazir&board=3x3", CLUES));
  await visitor.field("Number to write").fill("7");
  await visitor.click("a1");
  await expect(page).toHaveURL(/numbers=7%3Aa1&/);
  await expect(visitor.field("Number to write")).toHaveValue("8");
  await expect(page.locator("#next-error")).toBeEmpty();
});

test("the squares stay in place as margins and legends come and go", async ({ visitor }) => {
  for (const [link, square] of [
    ["ask=shift&shift_wrap=none", "h8"],
    ["board=3x3&square=b2&enemies=c2&holes=b1", "a1"],
  ] as const) {
    await visitor.open(link);
    const [x, y] = await visitor.at(square);
    await visitor.click(square);
    await expect(visitor.field("Square")).toHaveValue(square);
    expect(await visitor.at(square)).toEqual([expect.closeTo(x, 0), expect.closeTo(y, 0)]);
  }
});

test("the friends and enemies that a shift hides neither act nor are erased", async ({ visitor, page }) => {
  await visitor.open("ask=shift&friends=d4&enemies=e3");
  await visitor.click("d4");
  await expect(visitor.headline).toHaveText("Lands on f7");
  await visitor.click("c2");
  await visitor.choose("Hole");
  await visitor.click("e3");
  await expect(visitor.command).toContainText("--holes e3");
  await expect(page.locator("#aside")).toBeEmpty();
  await visitor.button("Clear painted squares").click();
  await visitor.tab("Moves");
  await expect(visitor.command).toHaveText("wazir moves knight c2 --friends d4 --enemies e3");
});
