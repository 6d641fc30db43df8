import { expect, test } from "./page";

const MARKUP = `<img src=x onerror="document.title='run'">`;

test("bad input shows its message beside the field, and keeps the board", async ({ visitor, page }) => {
  const cases = [
    ["", "Name or Betza notation", "knigt", /did you mean knight\?/],
    ["", "Name or Betza notation", "N%", /%/],
    ["", "Name or Betza notation", MARKUP, /<img src=x/],
    ["", "Board size", "8 by 8", /"8 by 8" is not a board size/],
    ["", "Board size", "0", /has no squares/],
    ["", "Square", "z9", /"z9"/],
    ["friends=a1", "Square", "a1", /a friend stands on a1/],
    ["holes=a1", "Board size", "1", /no empty square/],
    ["wrap=torus", "Board size", "infinite", /infinite/],
    ["ask=shift", "Rows up", "1.5", /"1.5" is not a number of rows/],
    ["ask=shift", "Columns right", "9223372036854775808", /is not a number of columns/],
    ["ask=distance", "Target square", "c", /"c" is not a square/],
    ["ask=place", "Pieces: a number, or any", "-1", /"-1" is not a number of pieces/],
  ] as const;
  for (const [link, name, text, message] of cases) {
    await visitor.open(link);
    await visitor.settled();
    const field = visitor.field(name);
    const [good, picture] = [await field.inputValue(), await page.locator("#picture").innerHTML()];
    await visitor.enter(name, text);
    await expect(field).toHaveAccessibleDescription(message);
    await expect(field).toHaveAttribute("aria-invalid", "true");
    await expect(field).toHaveValue(text);
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    expect(await page.locator("#picture").innerHTML()).toBe(picture);
    await expect(page.locator("main img:not(#verdict-picture)")).toHaveCount(0);

    await visitor.enter(name, good);
    await expect(field).toHaveAttribute("aria-invalid", "false");
  }
});

test("a damaged link opens the default board with a notice", async ({ visitor, page }) => {
  const cases = [
    ["piece=queen&board=10x1", "cut short"],
    ["piece=queen&v=4", 'version "4"'],
    ["ask=clues&others.piece=nobody&v=3", '"nobody"'],
    ["cover.with=nowhere&v=2", '"nowhere"'],
    ["ask=clues&text=1+.+.&numbers=7:b1&v=2", "from 1 to 3"],
    ["ask=clues&text=1+.+.&numbers=2:a1&v=2", "a1 is no blank"],
    ["%%%", "no version"],
    ["ask=win&v=1", '"win" is not a question'],
    ["colour=red&v=1", '"colour" is not a part of a link'],
    ["constructor=1&v=1", '"constructor" is not a part of a link'],
    ["piece=rook&piece=king&v=1", "twice"],
    ["closed=yes&v=1", "not 0 or 1"],
    ["square=z9&v=1", '"z9"'],
    ["holes=c2&v=1", "is a hole"],
    ["piece=%ED%A0&v=1", "\ufffd"],
    ["ask=hand&route=a1+a2&v=1", "is illegal"],
    ["ask=hand&board=5000&route=a1&v=1", "at most 65,536 squares"],
    ["step=-1&v=1", '"-1" is not a number of moves'],
    [`piece=${encodeURIComponent(MARKUP)}&v=1`, "<img src=x"],
    [`${encodeURIComponent(MARKUP)}&v=1`, "<img src=x"],
  ] as const;
  for (const [link, reason] of cases) {
    await visitor.visit(`./#${link}`);
    await expect(page.locator("#notice")).toBeVisible();
    await expect(page.locator("#notice")).toContainText(reason);
    await expect(visitor.command).toHaveText("wazir moves knight c2");
    await expect(page.locator("main img:not(#verdict-picture)")).toHaveCount(0);
  }
  await visitor.button("Dismiss").click();
  await expect(page.locator("#notice")).toBeHidden();

  await visitor.visit("./#square=z9&v=2");
  await visitor.click("d4");
  await expect(page.locator("#notice")).toBeHidden();
});

test("a refused field is taken once the cause has gone", async ({ visitor }) => {
  await visitor.open();
  await visitor.enter("Square", "j4");
  await expect(visitor.field("Square")).toHaveAttribute("aria-invalid", "true");
  await visitor.enter("Board size", "10x8");
  await expect(visitor.detail).toHaveText("for the knight on j4");
  await expect(visitor.field("Square")).toHaveAttribute("aria-invalid", "false");
  await visitor.button("Undo").click();
  await expect(visitor.command).toHaveText("wazir moves knight c2");
});

test("a misspelt piece changes nothing, though its first letter is a piece", async ({ visitor }) => {
  await visitor.open("piece=camel");
  const field = visitor.field("Name or Betza notation");
  await field.selectText();
  await field.pressSequentially("K");
  await expect(visitor.command).toHaveText("wazir moves king c2");
  await field.pressSequentially("nigth");
  await expect(field).toHaveValue("Knigth");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(visitor.command).toHaveText("wazir moves camel c2");
  await expect(visitor.button("Undo")).toBeDisabled();
});

test("a square is answered as it is written, and an error names it so", async ({ visitor, page }) => {
  await visitor.open("ask=shift&rows=11&columns=25&holes=c2&square=a1");
  await visitor.click("c2");
  await expect(page.locator("#board-error")).toContainText('"c2" is a hole');
  await visitor.enter("Square", "5h");
  await expect(visitor.headline).toHaveText("Lands on 8a");
  await visitor.click("b2");
  await expect(visitor.field("Square")).toHaveValue("2b");
  await visitor.enter("Square", "8,5");
  await expect(visitor.headline).toHaveText("Lands on 1,8");
});

test("the wrap of a shift and the given squares stay with their question", async ({ visitor, page }) => {
  await visitor.open("ask=shift&piece=king");
  await visitor.menu("Wrap").selectOption("cylinder");
  await visitor.menu("Wrap").selectOption("torus");
  await visitor.tab("Moves");
  await expect(visitor.command).toHaveText("wazir moves king c2");
  await visitor.menu("Wrap").selectOption("klein");
  await visitor.tab("Shift");
  await expect(visitor.menu("Wrap")).toHaveValue("klein");
  await visitor.tab("Place");
  await visitor.menu("Wrap").selectOption("none");
  await visitor.click("a1");
  await visitor.tab("Shift");
  await expect(visitor.menu("Wrap")).toHaveValue("torus");
  await visitor.tab("Cover");
  await expect(visitor.command).toHaveText("wazir cover king");
  await visitor.visit(page.url());
  await visitor.tab("Place");
  await expect(visitor.command).toHaveText("wazir place king --with a1");
});

test("a page whose library is missing says so", async ({ page }) => {
  await page.route("**/*.xz", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("main")).toContainText("could not start");
});
