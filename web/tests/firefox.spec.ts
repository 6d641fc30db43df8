/** The main flows in an ordinary Firefox. Playwright drives only its own build, so this goes through Puppeteer. */

import { launch, type Browser } from "puppeteer-core";
import { firefox } from "../scripts/browsers.js";
import { expect, test } from "./page";

let browser: Browser | undefined;
test.afterEach(() => browser?.close());

test("the main flows work in Firefox", async ({ baseURL }) => {
  test.skip(!firefox, "there is no Firefox");
  test.slow();
  browser = await launch({
    browser: "firefox",
    executablePath: firefox,
    defaultViewport: { width: 1280, height: 1100 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));

  const text = (selector: string) => page.$eval(selector, (part) => part.textContent).catch(() => "");
  const shows = (selector: string, wanted: string) => expect.poll(() => text(selector)).toContain(wanted);
  const press = (selector: string) => page.locator(selector).click();
  const withControl = async (key: "a" | "y" | "z") => {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };
  const enter = async (selector: string, value: string) => {
    await page.focus(selector);
    await withControl("a");
    await page.keyboard.type(`${value}\n`);
  };
  const point = async (square: string, side: number) => {
    const box = await page.$eval(
      "#picture [data-kind=board]",
      (board) => board.getBoundingClientRect().toJSON() as DOMRect,
    );
    const [column, row] = [square.charCodeAt(0) - 96.5, Number(square.slice(1)) - 0.5];
    return [box.left + (column * box.width) / side, box.bottom - (row * box.height) / side] as const;
  };

  await page.goto(`${baseURL ?? ""}#piece=queen&v=1`);
  await shows("#detail", "for the queen on c2");
  await page.mouse.move(...(await point("c2", 8)));
  await page.mouse.down();
  await page.mouse.move(...(await point("h8", 8)), { steps: 4 });
  await page.mouse.up();
  await shows("#detail", "on h8");
  await withControl("z");
  await shows("#detail", "on c2");
  await withControl("y");
  await shows("#detail", "on h8");

  await press("#tester summary");
  await enter("#code", "const moves = (square) => square.charCodeAt(0) - 96;");
  await press("#test");
  await shows("#verdict", "Your function fails this case");

  await press("#tab-place");
  await shows("#headline", "8 pieces");
  await press("#count");
  await shows("#total", "92 placements");
  await page.evaluate(() => history.back());
  await shows("#detail", "on h8");
  await page.evaluate(() => history.forward());
  await shows("#headline", "8 pieces");

  await enter("#size", "5");
  await shows("#headline", "5 pieces");
  await page.reload();
  await shows("#headline", "5 pieces");
  await press("#undo");
  await shows("#headline", "8 pieces");
  await press("#redo");

  await press("[value=check-place]");
  await enter("#pasted", "a1 b3 c5 d2 e4");
  await shows("#headline", "A valid placement");

  await press("[value=regions]");
  await shows("#headline", "5 pieces to place");
  await press("#hint");
  await shows("#headline", "Try");
  await page.mouse.click(...(await point((await text("#headline")).slice(-2), 5)));
  await shows("#headline", "4 pieces to place");

  await press("#tab-tour");
  await shows("#headline", "A tour");
  // The picture is drawn, but not written to the tester's own folder of downloads.
  await page.evaluate(() => (HTMLAnchorElement.prototype.click = () => undefined));
  await press("#save-png");
  await shows("#shared", "PNG saved");
  expect(faults).toEqual([]);
});
