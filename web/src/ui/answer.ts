/** The answer in words, the count, and the progress of both. */

import { COUNTABLE } from "../count";
import type { Progress, Total } from "../engine";
import type { Playground } from "../playground";
import { tabOf } from "../state";
import { element, enable, onClick, reveal, write, writeCommand } from "./dom";

/** A count that has this long to go is better left to the command. */
const LONG_SECONDS = 60;

function isLong(progress: Progress | undefined): boolean {
  return (progress?.secondsLeft ?? 0) >= LONG_SECONDS;
}

function amountDone({ done, total }: Progress): string {
  if (total) return `: ${Math.floor((100 * done) / total)}%`;
  return done ? `: ${done.toLocaleString("en")}` : "";
}

function timeLeft(seconds = 0): string {
  const units = { years: 31_557_600, days: 86_400, hours: 3600, minutes: 60 };
  const [unit, length] = Object.entries(units).find(([, length]) => seconds >= 2 * length) ?? [];
  return length ? `, about ${Math.round(seconds / length).toLocaleString("en")} ${unit ?? ""} left` : "";
}

/** A progress bar with its Cancel button. Returns the function that shows it. */
function connectJob(
  id: string,
  idle: string,
  cancel: () => void,
): (progress: Progress | undefined, nextFocus: HTMLElement, prefix?: string) => void {
  const job = element(id);
  const bar = job.querySelector("progress");
  job.querySelector("button")?.addEventListener("click", cancel);
  return (progress, nextFocus, prefix = "") => {
    reveal(job, progress !== undefined, nextFocus);
    if (!progress || !bar) return;
    const { stage, done, total, secondsLeft } = progress;
    const doing = stage.charAt(0).toUpperCase() + stage.slice(1) + amountDone(progress) + timeLeft(secondsLeft);
    write(element(`${id}-stage`), prefix + (stage ? doing : idle));
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  };
}

/** The list of squares, which has two lines until it is opened. */
function connectSquares(playground: Playground): void {
  const squares = element("squares");
  const more = element("more");
  let open = false;
  const fit = () => {
    const { words } = playground.view;
    // No list this short fills two lines, so the page need not be measured.
    const mayBeCut = words.squares.length > 40;
    reveal(more, mayBeCut && (open || words.all !== "" || squares.scrollHeight > squares.clientHeight + 1), squares);
  };
  const show = () => {
    const { words } = playground.view;
    const text = (open && words.all) || words.squares;
    if (squares.textContent === text && more.getAttribute("aria-expanded") === String(open)) return;
    write(squares, text);
    write(more, open ? "Show less" : "Show all");
    more.setAttribute("aria-expanded", String(open));
    squares.classList.toggle("open", open);
    squares.tabIndex = open ? 0 : -1;
    fit();
  };
  onClick(more, () => {
    open = !open;
    show();
  });
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(squares);
  playground.watch(show);
}

function connectCount(playground: Playground): void {
  const count = element("count");
  const showCounting = connectJob("counting", "Counting", () => playground.cancelCount());
  onClick(count, () => playground.startCount());

  let shown: Total | undefined;
  playground.watch(() => {
    const { state } = playground;
    const { ask = state.ask, progress } = playground.count;
    const total = playground.count.totalUnder(state.ask);
    const isElsewhere = ask !== state.ask;
    const counting = isElsewhere ? undefined : progress;
    const failed = state.count && total?.words.tone === "unknown";
    const elsewhere = `The count on ${element(`tab-${tabOf(ask)}`).textContent} goes on. `;
    showCounting(progress, COUNTABLE.includes(state.ask) ? count : element("board"), isElsewhere ? elsewhere : "");
    enable(count, !state.count || failed);
    const firstLabel = isElsewhere && progress ? "Stop that count, and count these" : "Count them all";
    const label = failed ? "Count again" : firstLabel;
    write(count, total?.large ? "Count here anyway" : label);
    // The offer of the command line stays once it is made, even if the estimated time then falls.
    const offer = element("offer");
    reveal(offer, failed || isLong(counting) || (counting !== undefined && !offer.hidden), count);
    writeCommand(element("offered"), offer.hidden ? "" : playground.command);

    if (total === shown) return;
    shown = total;
    const headline = document.createElement("strong");
    headline.textContent = total?.words.headline ?? "";
    element("total").replaceChildren(...(total ? [headline, ` ${total.words.detail}`] : []));
  });
}

export function connectAnswer(playground: Playground): void {
  const answer = element("answer");
  const again = element("again");
  const board = element("board");
  const showSearch = connectJob("search", "Searching", () => playground.cancelSearch());
  onClick(again, () => playground.searchAgain());
  playground.watch(() => {
    const { view, stopped } = playground;
    answer.dataset.tone = view.words.tone;
    answer.dataset.waiting = String(playground.waiting);
    for (const part of ["headline", "detail", "working"] as const) write(element(part), view.words[part]);
    reveal(again, stopped, board);
    showSearch(playground.search, stopped ? again : board);
  });
  connectSquares(playground);
  connectCount(playground);
}
