/**
 * A press while a field holds a typed value. The value counts first, and the page stands still until the click is
 * over, so that the click acts on what was under the pointer.
 */

import type { Playground } from "../playground";

/** How long after the pointer lifts its click may still come. */
const CLICK_MILLISECONDS = 100;

export function connectPress({ watchers }: Playground): void {
  let timer: number | undefined;
  const thaw = () => {
    clearTimeout(timer);
    watchers.thaw();
  };
  const press = ({ target, button }: PointerEvent) => {
    thaw();
    const field = document.activeElement;
    if (!(field instanceof HTMLElement) || field.dataset.draft !== "true" || field === target) return;
    // A menu opens at the press, and may keep the release to itself.
    if (button === 0 && !(target instanceof HTMLSelectElement)) watchers.freeze();
    field.dispatchEvent(new Event("change"));
  };
  // These listeners capture, so that they come before those of whatever is pressed.
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", () => (timer = window.setTimeout(thaw, CLICK_MILLISECONDS)), true);
  for (const end of ["click", "pointercancel", "keydown", "contextmenu"]) addEventListener(end, thaw, true);
  addEventListener("blur", thaw);
}
