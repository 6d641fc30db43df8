/** The parts of the page that show the playground. They can be frozen, so that nothing moves under the pointer. */

export class Watchers {
  private readonly watchers: (() => void)[] = [];
  /** While frozen, what is still to be shown. */
  private due: Set<() => void> | undefined;

  get isEmpty(): boolean {
    return this.watchers.length === 0;
  }

  /** Calls `watcher` now and after every change. */
  add(watcher: () => void): void {
    this.watchers.push(watcher);
    watcher();
  }

  notify(): void {
    for (const watcher of this.watchers) this.whenFree(watcher);
  }

  /** Calls `show` now, or at the thaw if the page is frozen. */
  whenFree(show: () => void): void {
    if (this.due) this.due.add(show);
    else show();
  }

  freeze(): void {
    this.due ??= new Set();
  }

  thaw(): void {
    const due = this.due ?? [];
    this.due = undefined;
    for (const show of due) show();
  }
}
