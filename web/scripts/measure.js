// Measures the built page in Chromium, and prints the figures as one line of JSON.

import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "./browsers.js";
import { downloadBytes, testerBytes } from "./size.js";

const CLICKS = 41;
const TOURS = 5;

/** What is clicked: its name, its link, and the tool. */
const BOARDS = /** @type {const} */ ([
  ["knight's moves, 8x8", "board=8x8", "put"],
  ["knight's moves, 50x50", "board=50x50", "put"],
  ["queen's moves, 50x50 torus", "piece=queen&board=50x50&wrap=torus", "put"],
  ["shift, 50x50", "ask=shift&board=50x50", "put"],
  ["a hole in the knight's mobility, 50x50", "ask=mobility&board=50x50", "holes"],
  ["a hole in the queen's mobility, 50x50", "ask=mobility&piece=queen&board=50x50", "holes"],
  ["knight's distances, 32x32", "ask=distance&board=32x32", "put"],
  ["knight's distances, 50x50", "ask=distance&board=50x50", "put"],
  ["knight's route, 50x50", "ask=distance&board=50x50", "aim"],
  ["knight's tour from the square, 50x50", "ask=tour&board=50x50", "put"],
]);

/**
 * Runs in the page. Clicks at the start of a frame, and times that frame to the end of its painting.
 * @param {number} clicks
 */
async function timeClicks(clicks) {
  const board = document.querySelector("#board");
  const times = [];
  for (let click = 1; click <= clicks; click++) {
    const box = document.querySelector("#picture [data-kind=board]")?.getBoundingClientRect() ?? new DOMRect();
    const [clientX, clientY] = [
      box.left + box.width * ((click * 0.618) % 1),
      box.top + box.height * ((click * 0.414) % 1),
    ];
    await new Promise((resolve) => setTimeout(resolve, 50));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    board?.dispatchEvent(new PointerEvent("pointerdown", { clientX, clientY, isPrimary: true, pointerId: 1 }));
    // An answer from the worker is painted in the frame after it arrives.
    const waiting = document.querySelector("#answer[data-waiting=true]");
    if (waiting) {
      await new Promise((resolve) => {
        new MutationObserver(() => {
          if (waiting.matches("[data-waiting=false]")) resolve(null);
        }).observe(waiting, { attributes: true });
      });
      await new Promise(requestAnimationFrame);
    }
    // A message is handled only after the frame has been laid out and painted.
    const channel = new MessageChannel();
    channel.port2.postMessage(null);
    await new Promise((resolve) => (channel.port1.onmessage = resolve));
    times.push(performance.now() - start);
  }
  return times;
}

/** Runs in the page. Times a click on the Tour tab until two more frames have begun after the tour's own. */
async function timeTour() {
  const start = performance.now();
  document.getElementById("tab-tour")?.click();
  do await new Promise(requestAnimationFrame);
  while (document.getElementById("headline")?.textContent !== "A closed tour");
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((first, second) => first - second);
  return { median: sorted[sorted.length >> 1], slowest: sorted.at(-1) };
}

const server = await preview({ logLevel: "silent" });
const browser = await chromium.launch(launchOptions);

/** @param {string} link */
async function open(link) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  await page.goto(`${server.resolvedUrls?.local[0] ?? ""}#${link}&v=1`);
  await page.waitForSelector("#answer[data-waiting=false]");
  return page;
}

const clicks = [];
for (const [name, link, tool] of BOARDS) {
  const page = await open(link);
  await page.check(`[name=tool][value=${tool}]`);
  clicks.push({ name, ...summary(await page.evaluate(timeClicks, CLICKS)) });
  await page.close();
}
const tours = [];
while (tours.length < TOURS) {
  const page = await open("board=100x100&closed=1");
  tours.push(await page.evaluate(timeTour));
  await page.close();
}
console.log(
  JSON.stringify({
    browser: browser.version(),
    bytes: downloadBytes(),
    testerBytes: testerBytes(),
    clicks,
    tour: summary(tours),
  }),
);
await browser.close();
await server.close();
