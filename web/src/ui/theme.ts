/** Light or dark: as the system is, unless the visitor has chosen otherwise. */

import { element, onClick } from "./dom";
import { stored } from "./storage";

const KEY = "wazir-theme";

export class Theme {
  onChange: (() => void) | undefined;
  private readonly system = matchMedia("(prefers-color-scheme: dark)");
  private chosen: string | null;

  constructor() {
    this.chosen = stored(() => localStorage.getItem(KEY)) ?? null;
    this.system.addEventListener("change", () => this.apply());
    onClick(element("theme"), () => this.toggle());
    this.apply();
  }

  get dark(): boolean {
    return this.chosen === null ? this.system.matches : this.chosen === "dark";
  }

  private toggle(): void {
    const name = this.dark ? "light" : "dark";
    // To choose the system's theme is to follow the system again.
    const follows = (name === "dark") === this.system.matches;
    this.chosen = follows ? null : name;
    // Where storage is forbidden, the choice lasts for this visit.
    stored(() => (follows ? localStorage.removeItem(KEY) : localStorage.setItem(KEY, name)));
    this.apply();
  }

  private apply(): void {
    document.documentElement.dataset.theme = this.dark ? "dark" : "light";
    element("theme").setAttribute("aria-pressed", String(this.dark));
    this.onChange?.();
  }
}
