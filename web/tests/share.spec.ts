import { readFileSync } from "node:fs";
import { downloadBytes, TESTER_FILE, testerBytes } from "../scripts/size.js";
import { CLUES, expect, REGIONS, test, withText, type Visitor } from "./page";

async function saved(visitor: Visitor, button: string): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.button(button).click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("the picture is saved as SVG and as PNG", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.settled();
  const svg = await saved(visitor, "Save SVG");
  expect(svg.name).toBe("wazir-moves.svg");
  expect(svg.bytes.toString()).toMatch(/^<svg[^]*The knight on c2 has 6 moves/);

  const png = await saved(visitor, "Save PNG");
  expect(png.name).toBe("wazir-moves.png");
  const image = await page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context?.drawImage(bitmap, 0, 0);
      const pixels = context?.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer ?? new ArrayBuffer(0);
      return { width: bitmap.width, colours: new Set(new Uint32Array(pixels)).size };
    },
    [...png.bytes],
  );
  expect(image.width).toBe(2 * Number(await page.locator("#picture svg").getAttribute("width")));
  expect(image.colours).toBeGreaterThan(20);
});

test("a link restores what was made by clicking", async ({ visitor, page }) => {
  await visitor.open();
  await visitor.menu("Wrap").selectOption("mobius");
  await visitor.field("Name or Betza notation").fill("[F?R](1,4)");
  for (const [tool, square] of Object.entries({ Hole: "a1", Friend: "b5", Enemy: "f6", Piece: "e4" })) {
    await visitor.choose(tool);
    await visitor.click(square);
  }
  await visitor.settled();
  const picture = await page.locator("#picture").innerHTML();
  const link = await visitor.copied("Copy link");
  await expect(page).toHaveURL(link);
  await visitor.visit(link);
  await visitor.settled();
  expect(await page.locator("#picture").innerHTML()).toBe(picture);
  await expect(visitor.field("Name or Betza notation")).toHaveValue("[F?R](1,4)");
  await expect(visitor.menu("Wrap")).toHaveValue("mobius");
});

test("a picture is saved without its answer, and never empty in place of one", async ({ visitor, page }) => {
  const cases = [
    ["holes=a1", "Find the moves of the knight on c2", "Move:"],
    ["ask=distance&to=h8", "h8", "Route:"],
    ["ask=tour&closed=1", "Find a closed tour", "route:"],
    ["ask=place&piece=queen&with=a1", "White queen on a1.", "under attack"],
    [withText("ask=clues&piece=wazir&numbers=2:b3", CLUES), "Number the squares", "b3"],
  ] as const;
  for (const [link, question, answer] of cases) {
    await visitor.open(link);
    await visitor.settled();
    expect((await saved(visitor, "Save SVG")).bytes.toString()).toContain(answer);
    await visitor.flag("Save without the answer").check();
    const svg = (await saved(visitor, "Save SVG")).bytes.toString();
    expect(svg).toContain(question);
    expect(svg).not.toContain(answer);
  }

  // With no worker to answer it, a search stays under way.
  await page.addInitScript(() => (Worker.prototype.postMessage = () => undefined));
  await visitor.open("ask=cover");
  await visitor.button("Save SVG").click();
  await expect(page.locator("#shared")).toContainText("no answer to save yet");
  await visitor.flag("Save without the answer").check();
  expect((await saved(visitor, "Save PNG")).name).toBe("wazir-cover-question.png");
});

test("a link holds what is in view, and a puzzle unsolved unless one asks", async ({ visitor }) => {
  await visitor.open(withText("ask=regions&piece=queen&with=b4&route=a1&check-tour.text=private", REGIONS));
  const fields = async () => [...new URLSearchParams(new URL(await visitor.copied("Copy link")).hash.slice(1)).keys()];
  await visitor.settled();
  expect(await fields()).toEqual(["ask", "piece", "text", "v"]);
  await visitor.flag("Link with my work").check();
  expect(await fields()).toEqual(["ask", "piece", "with", "text", "v"]);
  await visitor.tab("Moves");
  expect(await fields()).toEqual(["piece", "v"]);
});

// People keep links. The page of the first release made these, and gave these answers. They must open so for good.
test("links of version 1 keep their meaning", async ({ visitor, page }) => {
  const fixture = readFileSync(new URL("links-1.json", import.meta.url), "utf8");
  const links = JSON.parse(fixture) as { link: string; headline: string; drawn: string; total: string }[];
  const fields = new Set(links.flatMap(({ link }) => [...new URLSearchParams(link).keys()]));
  expect(fields.size).toBe(21);
  await visitor.open("piece=camel");
  for (const { link, headline, drawn, total } of links) {
    const expectAnswer = async () => {
      await expect(visitor.headline).toHaveText(headline);
      await expect(visitor.drawn).toContainText(drawn);
      await expect(visitor.total).toContainText(total);
      await expect(page.locator("#notice")).toBeHidden();
    };
    // As when a link is pasted into the address bar of the open page.
    await page.goto(`./#${link}`);
    await expectAnswer();
    await page.goto(await visitor.copied("Copy link"));
    await expectAnswer();
  }
});

test("a link of version 2 keeps one piece for all its questions", async ({ visitor }) => {
  await visitor.open(`ask=tour&piece=wazir&clues.text=${encodeURIComponent(CLUES)}`);
  await visitor.choose("Puzzle");
  await expect(visitor.command).toHaveText(/'1 \. \.' .* wazir tour wazir --clues -$/);
});

test("the whole page is under 750 KiB compressed", () => {
  expect(downloadBytes()).toBeGreaterThan(100 * 1024);
  expect(downloadBytes()).toBeLessThan(750 * 1024);
  expect(testerBytes()).toBeLessThan(350 * 1024);
});

test("the files that the download leaves out are not fetched before a function is tested", async ({
  visitor,
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().split("/").at(-1) ?? ""));
  await visitor.open();
  await page.getByText("Test your JavaScript function").click();
  await page.fill("#code", "const moves = (square) => 8;");
  await visitor.tab("Tour");
  await visitor.settled();
  expect(fetched).not.toEqual([]);
  expect(fetched.filter((name) => TESTER_FILE.test(name))).toEqual([]);
});
