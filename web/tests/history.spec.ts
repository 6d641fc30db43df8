import { expect, test } from "./page";

test("every change is undone and redone, and a gesture is one change", async ({ visitor, page }) => {
  await visitor.open();
  await expect(visitor.button("Undo")).toBeDisabled();
  const place = await visitor.button("Undo").boundingBox();
  const changes = [
    () => visitor.drag("c2", "f5"),
    () => visitor.choose("Hole").then(() => visitor.drag("a1", "d1")),
    () => visitor.enter("Board size", "1x8"),
    () => visitor.enter("Board size", "8"),
    () => visitor.button("Clear painted squares").click(),
    () => visitor.field("Name or Betza notation").pressSequentially("WF"),
    () => visitor.menu("Wrap").selectOption("torus"),
    () => visitor.tab("Tour"),
    () => visitor.flag("Closed").check(),
    () => visitor.choose("By hand"),
    () => visitor.click("a1"),
    () => visitor.click("b3"),
    () => visitor.button("Start again").click(),
  ];
  const commands = [await visitor.command.innerText()];
  for (const change of changes) {
    await change();
    await expect(visitor.command).not.toHaveText(commands.at(-1) ?? "");
    commands.push(await visitor.command.innerText());
  }
  for (const [index, command] of commands.slice(0, -1).reverse().entries()) {
    await (index % 2 ? visitor.button("Undo").click() : page.keyboard.press("Control+z"));
    await expect(visitor.command).toHaveText(command);
    expect(await visitor.button("Undo").boundingBox()).toEqual(place);
  }
  await expect(visitor.button("Undo")).toBeDisabled();
  for (const [index, command] of commands.slice(1).entries()) {
    await (index % 2
      ? visitor.button("Redo").click()
      : page.keyboard.press(index % 4 ? "Control+y" : "Control+Shift+z"));
    await expect(visitor.command).toHaveText(command);
  }
  await expect(visitor.button("Redo")).toBeDisabled();
});

test("what does not fit is set aside, and comes back", async ({ visitor, page }) => {
  await visitor.open("ask=hand&route=a1+b3+d4+f5&holes=g7+h8&friends=e1");
  const command = await visitor.command.innerText();
  await visitor.enter("Board size", "1x8");
  await expect(page.locator("#aside")).toContainText("3 painted squares, and 3 squares of your tour");
  await visitor.enter("Board size", "8x8");
  await expect(visitor.command).toHaveText(command);

  await visitor.menu("Piece").selectOption("king");
  await expect(visitor.headline).toHaveText("1 square visited");
  await page.reload();
  await visitor.menu("Piece").selectOption("knight");
  await expect(visitor.command).toHaveText(command);

  await visitor.choose("Hole");
  await visitor.click("d4");
  await expect(visitor.headline).toHaveText("2 squares visited");
  await visitor.click("d4");
  await expect(visitor.command).toHaveText(command);
});

test("Back and Forward step through the views, as far as the link that was opened", async ({ visitor, page }) => {
  await visitor.visit("./#piece=king&v=1");
  await visitor.click("d4", "e5", "h8");
  await visitor.tab("Mobility");
  await visitor.enter("Board size", "5");
  const views = ["moves king c2", "moves king h8", "mobility king", "mobility king --board 5x5"];
  for (const view of views.slice(0, -1).reverse()) {
    await page.evaluate(() => history.back());
    await expect(visitor.command).toHaveText(`wazir ${view}`);
  }
  expect(page.url()).toContain("#piece=king&v=1");
  for (const view of views.slice(1, 3)) {
    await page.evaluate(() => history.forward());
    await expect(visitor.command).toHaveText(`wazir ${view}`);
  }
  // They move in the same history as Undo and Redo.
  for (const [button, view] of [
    ["Redo", "mobility king --board 5x5"],
    ["Undo", "mobility king"],
    ["Undo", "moves king h8"],
    ["Undo", "moves king e5"],
  ] as const) {
    await visitor.button(button).click();
    await expect(visitor.command).toHaveText(`wazir ${view}`);
  }
});

test("a reload keeps the last of many quick changes, and the history", async ({ visitor, page }) => {
  await visitor.open("ask=shift&rows=0");
  await visitor.button("One row up").click();
  expect(await page.evaluate(() => location.hash)).toContain("rows=1&");
  // More changes than a browser lets the address follow, with no time to catch up.
  await Promise.all([
    page.waitForEvent("load"),
    visitor.button("One row up").evaluate((button: HTMLElement) => {
      for (let click = 0; click < 149; click++) button.click();
      location.reload();
    }),
  ]);
  await expect(visitor.field("Rows up")).toHaveValue("150");
  expect(await page.evaluate(() => location.hash)).toContain("rows=150&");
  await visitor.button("Undo").click();
  await expect(visitor.field("Rows up")).toHaveValue("149");
});

test("a wrong letter keeps the piece that was typed, and Forward", async ({ visitor, page }) => {
  await visitor.open();
  const field = visitor.field("Name or Betza notation");
  await field.selectText();
  await field.pressSequentially("WfFmsD%");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(visitor.command).toHaveText("wazir moves WfFmsD c2");
  await visitor.tab("Mobility");

  await page.evaluate(() => history.back());
  await expect(visitor.command).toHaveText("wazir moves WfFmsD c2");
  await field.selectText();
  await field.pressSequentially("Knigth");
  await field.blur();
  await expect(visitor.button("Redo")).toBeEnabled();
  await page.evaluate(() => history.forward());
  await expect(visitor.command).toHaveText("wazir mobility WfFmsD");
});

test("a reload after a crash shows the address", async ({ visitor, page }) => {
  await visitor.open("piece=king");
  await page.reload();
  await visitor.menu("Piece").selectOption("rook");
  // A page that crashes saves nothing.
  await page.evaluate(() => (Storage.prototype.setItem = () => undefined));
  await page.reload();
  await expect(visitor.command).toHaveText("wazir moves rook c2");
});
