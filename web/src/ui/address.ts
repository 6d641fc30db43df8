/** Keeps the address and the browser's history in step with the playground's. */

import { message } from "../engine";
import { readLink, writeLink } from "../link";
import type { Change, Playground } from "../playground";
import { DEFAULT, type State } from "../state";
import type { Entry } from "../timeline";
import { element, onClick, reveal } from "./dom";
import { stored } from "./storage";

/** Safari allows 100 new addresses in ten seconds. So many are written at once, and then one after each pause. */
const BURST = 40;
const PAUSE_MILLISECONDS = 200;

const KEY = "wazir-history";

/** What outlasts a reload. `written` is the entry in the address, which may be behind the present. */
interface Saved {
  entries: [Entry[], Entry[]];
  /** A damaged link has none. */
  written?: number;
}

export function addressOf(state: State): string {
  const address = new URL(location.href);
  address.hash = writeLink(state);
  return address.href;
}

/** An entry that an earlier visit stored, which may have been to a page with fewer fields. */
function revived({ id, state }: Entry): Entry {
  return { id, state: { ...DEFAULT, ...state } };
}

export class Address {
  private readonly notice = element("notice");
  /** The change that the browser's present entry ends with. */
  private last: Change = {};
  /** Whether the next address goes in a new entry. */
  private pushes = false;
  /** The address of the entry before, if this visit wrote the present one. */
  private previousAddress: string | undefined;
  /** How many addresses may be written now. It is a token bucket, which gains one for each pause. */
  private allowance = BURST;
  private refilledAt = performance.now();
  /** The timer of a write that has to wait for the allowance. */
  private timer: number | undefined;
  /** Whether Forward leads somewhere, which a new entry would end. */
  private hasForward = false;
  /** Whether typed text is kept from the address until it is done, since it may turn out to be a typo. */
  private awaitsText = false;

  constructor(private readonly playground: Playground) {}

  connect(): void {
    if (!this.resume()) this.open();
    this.hasForward = this.playground.timeline.canRedo;
    addEventListener("popstate", () => {
      this.open();
      this.hasForward = this.playground.timeline.canRedo;
    });
    addEventListener("pagehide", () => this.save());
    addEventListener("pageshow", () => this.unsave());
    this.unsave();
    for (const end of ["change", "focusout"]) addEventListener(end, () => this.endText());
    onClick(element("dismiss"), () => reveal(this.notice, false, element("board")));
    this.playground.onChange = (change) => this.follow(change);
  }

  /** Shows the browser's present entry. Its address stays as it came, so that a damaged link can be mended. */
  private open(): void {
    const { playground, notice } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.previousAddress = undefined;
    this.pushes = false;
    this.last = {};
    this.awaitsText = false;
    notice.hidden = true;
    if (history.state && playground.visit(revived(history.state as Entry))) return;
    try {
      playground.load(readLink(location.hash.slice(1)));
      history.replaceState(playground.timeline.present, "");
    } catch (thrown) {
      playground.load(DEFAULT);
      notice.hidden = false;
      const reason = message(thrown).replace(/[.?]$/, "");
      element("notice-text").textContent = `This link could not be read: ${reason}. Here is the default board.`;
    }
  }

  /** Puts a change in the address, as a new entry of the browser's history or in the present one. */
  private follow(change: Change): void {
    reveal(this.notice, false, element("board"));
    if (!change.amends) this.awaitsText = this.hasForward && change.typing === true;
    if (this.awaitsText) return;
    const goesOn = (["run", "view"] as const).some((key) => change[key] && change[key] === this.last[key]);
    // If this entry has the address of the one before it, it is overwritten. Otherwise Back would seem to do nothing.
    if (!change.amends && !goesOn && location.href !== this.previousAddress) this.pushes = true;
    if (!change.amends) this.last = change;
    if (this.timer === undefined) this.write();
  }

  private endText(): void {
    if (!this.awaitsText) return;
    this.awaitsText = false;
    if (this.playground.timeline.present?.id !== (history.state as Entry | null)?.id) this.follow({});
  }

  private write(): void {
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + (now - this.refilledAt) / PAUSE_MILLISECONDS);
    this.refilledAt = now;
    this.timer = undefined;
    if (this.allowance < 1) {
      this.timer = window.setTimeout(() => this.write(), PAUSE_MILLISECONDS);
      return;
    }
    this.allowance--;
    if (this.pushes) this.previousAddress = location.href;
    const entry = this.playground.timeline.present;
    const address = addressOf(this.playground.state);
    try {
      if (this.pushes) history.pushState(entry, "", address);
      else history.replaceState(entry, "", address);
      if (this.pushes) this.hasForward = false;
      this.pushes = false;
    } catch {
      // The browser has refused this address. The next change tries again, and a reload finds what `save` left.
    }
  }

  private save(): void {
    const written = (history.state as Entry | null)?.id;
    for (const most of [200, 1]) {
      try {
        sessionStorage.setItem(KEY, JSON.stringify({ entries: this.playground.timeline.save(most), written }));
        return;
      } catch {
        // Storage is full or forbidden. The address still holds the state.
      }
    }
  }

  /** A crash saves nothing, so what an earlier visit saved must not stay to be taken for the latest. */
  private unsave(): void {
    stored(() => sessionStorage.removeItem(KEY));
  }

  /** Takes up the history of an earlier visit. Returns whether that has settled what is shown. */
  private resume(): boolean {
    const { playground } = this;
    const entry = history.state as Entry | null;
    try {
      const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Saved | null;
      if (saved?.written === undefined) return false;
      playground.timeline.restore([saved.entries[0].map(revived), saved.entries[1].map(revived)]);
      const { present } = playground.timeline;
      // A reload loses its entry if the address was written after it began.
      const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      const isWhereLeft = saved.written === entry?.id || navigation?.type === "reload";
      if (!isWhereLeft || !present || !playground.visit(present)) return false;
      this.pushes = present.id !== entry?.id;
      this.write();
      return true;
    } catch {
      return false;
    }
  }
}
