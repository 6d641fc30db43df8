import type { Page } from "@playwright/test";
import { expect, test } from "./page";

/** The middle of the cell that lies so many files right of the centre of hexagon:6, and so many cells higher. */
async function offCentre(page: Page, files: number, cells: number): Promise<[number, number]> {
  const box = await page.locator("#picture [data-kind=board]").first().boundingBox();
  if (!box) throw new Error("the picture has no board");
  const side = box.height / 11;
  return [box.x + box.width / 2 + files * side * Math.sin(Math.PI / 3), box.y + box.height / 2 - cells * side];
}

test("hexagons are clicked, painted and stepped through under Gliński's names", async ({ visitor, page }) => {
  await visitor.open("holes=h8");
  await visitor.menu("Shape").selectOption("hexagon");
  await expect(visitor.field("Board size")).toHaveValue("hexagon:6");
  await page.mouse.click(...(await offCentre(page, 0, 0)));
  await expect(visitor.detail).toHaveText("for the knight on f6");
  await visitor.choose("Hole");
  await page.mouse.move(...(await offCentre(page, 4, -3)));
  await page.mouse.down();
  await page.mouse.move(...(await offCentre(page, 4, -1)));
  await page.mouse.up();
  // A corner of the frame is no cell.
  await page.mouse.click(...(await offCentre(page, 5, -4.5)));
  await expect(page.locator("#board-error")).toBeEmpty();
  await expect(visitor.command).toHaveText("wazir moves knight f6 --board hexagon:6 --holes 'h8 k1 k2 k3'");

  await page.getByRole("application").press("End");
  await page.keyboard.press("PageDown");
  await expect(page.locator("#spoken")).toHaveText("l1");

  await visitor.visit(await visitor.copied("Copy link"));
  await visitor.menu("Shape").selectOption("rhombus");
  await expect(visitor.command).toContainText("--hex");
  await visitor.enter("Board size", "3x3x3");
  await expect(visitor.field("Board size")).toHaveAttribute("aria-invalid", "true");
  await visitor.menu("Shape").selectOption("hexagon");
  await expect(visitor.command).toContainText("'h8 k1 k2 k3'");
  await visitor.tab("Place");
  await visitor.choose("Puzzle");
  await expect(visitor.headline).toHaveText("8 pieces to place");
});
