/** The row of tabs, the questions under each, and which controls those show. */

import type { Playground } from "../playground";
import { isPuzzle, tabOf, turnTo, type Ask, type Tab } from "../state";
import { all, element, onClick } from "./dom";

export function connectTabs(playground: Playground): void {
  const turn = (ask: Ask) => playground.set(turnTo(playground.kept, ask));
  /** A tab opens on the question that it was left at. */
  const lastAsked: Partial<Record<Tab, Ask>> = {};
  const tabs = all<HTMLButtonElement>("[role=tab]");
  for (const [index, tab] of tabs.entries()) {
    tab.setAttribute("aria-controls", "playground");
    onClick(tab, () => turn(lastAsked[tab.value as Tab] ?? (tab.value as Ask)));
    tab.addEventListener("keydown", (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (place === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = tabs.at(place % tabs.length);
      next?.focus();
      next?.click();
    });
  }
  const modes = all<HTMLInputElement>("[name=mode]");
  for (const mode of modes) mode.addEventListener("change", () => turn(mode.value as Ask));

  let shown: Ask | undefined;
  playground.watch(() => {
    const { ask } = playground.state;
    if (ask === shown) return;
    shown = ask;
    lastAsked[tabOf(ask)] = ask;
    element("playground").dataset.ask = ask;
    for (const mode of modes) mode.checked = mode.value === ask;
    for (const tab of tabs) {
      const selected = tab.value === tabOf(ask);
      tab.setAttribute("aria-selected", String(selected));
      tab.tabIndex = selected ? 0 : -1;
      if (selected) element("playground").setAttribute("aria-labelledby", tab.id);
    }
    // `data-for` and `data-not` name questions, or whole groups of them.
    const names = [ask, `${tabOf(ask)}-tab`, ask.startsWith("check") && "checks", isPuzzle(ask) && "puzzles"];
    const isNamed = (list = "") => list.split(" ").some((name) => names.includes(name));
    for (const part of all("[data-for]")) part.hidden = !isNamed(part.dataset.for);
    for (const part of all("[data-not]")) part.hidden = isNamed(part.dataset.not);
  });
}
