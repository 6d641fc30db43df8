import { AxeBuilder } from "@axe-core/playwright";
import { CLUES, expect, REGIONS, test, withText } from "./page";

const PHONE = { width: 360, height: 740 };

const LINKS = [
  "holes=a1&friends=d4&enemies=e3",
  "ask=shift&explain=1",
  "ask=mobility",
  "ask=distance&to=h8",
  "ask=tour&board=5x5&count=1",
  "ask=hand&route=a1+b3",
  "ask=place&piece=queen&count=1",
  "ask=cover&piece=king",
  withText("ask=check-tour&board=4x3", "a1 b3 b2"),
  withText("ask=clues&piece=wazir", CLUES),
  withText("ask=regions&piece=queen", REGIONS),
  "piece=nonsense",
];

for (const [colorScheme, viewport] of [
  ["light", { width: 1280, height: 860 }],
  ["dark", PHONE],
] as const) {
  test(`axe finds nothing, and nothing overflows: ${colorScheme}, ${viewport.width} wide`, async ({
    visitor,
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    for (const link of LINKS) {
      await visitor.open(link);
      await visitor.settled();
      await visitor.enter("Board size", "wrong");
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => [link, id, nodes.map((node) => node.html)])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    }
  });
}

test("it works from the keyboard alone, and says its answers", async ({ visitor, page }) => {
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const [spoken, answer] = [page.locator("#spoken[aria-live]"), page.getByRole("status").first()];
  await visitor.open();
  await press("Tab Tab Tab Tab Tab Tab");
  await expect(spoken).toHaveText("c2, the piece");
  await press("ArrowUp ArrowUp ArrowRight");
  await expect(spoken).toHaveText("d4, a move");
  await press("Enter");
  await expect(answer).toContainText("8 moves for the knight on d4");

  await press("Shift+Tab ArrowRight Tab ArrowUp ArrowUp ArrowRight Space");
  await expect(spoken).toHaveText("e6, a hole");
  await expect(answer).toContainText("7 moves");

  const [toTabs, toBoard] = ["Shift+Tab", "Tab"].map((key) => Array(5).fill(key).join(" ")) as [string, string];
  await press(`${toTabs} ArrowRight ArrowRight ${toBoard} Home PageDown`);
  await expect(spoken).toHaveText("a1, 2 moves");
  await press(`${toTabs} ArrowRight ${toBoard} ArrowUp`);
  await expect(answer).toContainText("3 moves from d4 to d5");
});

test("the theme follows the system until it is chosen", async ({ visitor, page }) => {
  const paper = page.locator("#picture svg > path").first();
  await visitor.open();
  await expect(paper).toHaveAttribute("fill", "#ffffff");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(paper).not.toHaveAttribute("fill", "#ffffff");
  await visitor.settled();
  // The picture's paper and the card that it lies on are one colour.
  await expect(page.locator("#stage")).toHaveCSS(
    "background-color",
    await paper.evaluate((path) => getComputedStyle(path).fill),
  );
  await visitor.button("Dark theme").click();
  await visitor.open();
  await expect(paper).toHaveAttribute("fill", "#ffffff");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  test("the board and the answer are in view, and fingers tap and drag", async ({ visitor, page }) => {
    await visitor.open();
    await expect(page.locator("#picture")).toBeInViewport({ ratio: 1 });
    await expect(visitor.squares).toBeInViewport({ ratio: 1 });
    await page.touchscreen.tap(...(await visitor.at("h8")));
    await expect(visitor.headline).toHaveText("2 moves");

    const screen = await page.context().newCDPSession(page);
    for (const [type, square] of [
      ["touchStart", "h8"],
      ["touchMove", "g6"],
      ["touchMove", "e4"],
    ] as const) {
      const [x, y] = await visitor.at(square);
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(visitor.detail).toHaveText("for the knight on e4");

    await visitor.tab("Distance");
    await page.touchscreen.tap(...(await visitor.at("g6")));
    await expect(visitor.headline).toHaveText("4 moves");
  });

  test("a swipe scrolls until a tool is picked", async ({ visitor, page }) => {
    await visitor.open("ask=check-tour");
    await expect(page.locator("#board")).toHaveCSS("touch-action", "manipulation");
    const screen = await page.context().newCDPSession(page);
    const [x, y] = await visitor.at("d2");
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const up of [30, 60, 90]) {
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(visitor.command).not.toContainText("--holes");
    await visitor.page.getByRole("radio", { name: "Hole" }).tap();
    await expect(page.locator("#board")).toHaveCSS("touch-action", "pinch-zoom");
  });

  test("a puzzle's board, rule and hint are in view together", async ({ visitor, page }) => {
    await page.setViewportSize({ width: 360, height: 670 });
    for (const link of ["ask=clues&piece=king&difficulty=easy", "ask=regions&piece=RF&difficulty=easy"]) {
      await visitor.open(link);
      await expect(visitor.headline).toHaveText(/^\d+ /);
      await expect(visitor.detail).toBeInViewport({ ratio: 1 });
      await visitor.hinted();
      await expect(visitor.detail).toBeInViewport({ ratio: 1 });
      await expect(page.locator("#picture")).toBeInViewport({ ratio: 0.99 });
    }
  });

  test("a shift is brought into view to be watched", async ({ visitor, page }) => {
    await visitor.open("ask=shift&explain=1");
    await page.evaluate(() => scrollTo(0, 400));
    await expect(page.locator("#picture")).not.toBeInViewport({ ratio: 0.9 });
    await visitor.button("Watch it go").tap();
    await expect(page.locator("#picture")).toBeInViewport({ ratio: 0.99 });
  });

  test("a button stays under the finger when the legend shrinks", async ({ visitor }) => {
    await visitor.open("ask=hand&route=a1+b3");
    await visitor.settled();
    const top = () =>
      visitor.button("Hint").evaluate((button) => Math.round(button.getBoundingClientRect().top + scrollY));
    const before = await top();
    await visitor.button("Start again").tap();
    await expect(visitor.headline).toHaveText("Your own tour");
    expect(await top()).toBeCloseTo(before, -0.5);
  });
});
