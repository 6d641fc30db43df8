/** Ways to take an answer away: its picture, its command line and its link. */

import { shared } from "../link";
import type { Playground } from "../playground";
import { addressOf } from "./address";
import { element, onClick, typed, write, writeCommand } from "./dom";

/** A PNG is twice the size of the SVG, for sharp screens and print, unless that passes what phones can draw. */
const PNG_SCALE = 2;
const LONGEST_PNG_SIDE = 4096;

/** How long Save waits for a search, such as that of a value which was typed just before. */
const SAVE_WAIT_MILLISECONDS = 2000;

const NO_ANSWER = "There is no answer to save yet. Wait for one, or save without the answer.";
const UNDRAWN = "Nothing was saved: the answer is too large to draw here. The command line draws it as PNG.";

function fileOf(svg: string): Blob {
  return new Blob([svg], { type: "image/svg+xml" });
}

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(fileOf(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Resolves when no search is under way, or when Save has waited long enough. */
async function searched(playground: Playground): Promise<void> {
  const pause = 50;
  for (let waited = 0; playground.waiting && waited < SAVE_WAIT_MILLISECONDS; waited += pause) {
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

export function connectShare(playground: Playground): void {
  const status = element("shared");
  const offer = (id: string, action: () => Promise<string>, failed: string, to = status) => {
    onClick(element(id), async () => {
      write(to, "");
      write(to, await action().catch(() => failed));
    });
  };
  const copy = async (what: string, text: string) => {
    await navigator.clipboard.writeText(text);
    return `${what} copied.`;
  };
  const forbidden = "This browser does not let the page copy.";
  const copyCommand = () => copy("Command", playground.command);
  offer("copy-command", copyCommand, `${forbidden} Select the command and copy it.`);
  offer("copy-offered", copyCommand, `${forbidden} Select the command and copy it.`, element("offer-status"));
  const copyLink = () => {
    const link = addressOf(shared(playground.state, typed("with-work", HTMLInputElement).checked));
    return copy("Link", link).catch(() => `${forbidden} Here is the link: ${link}`);
  };
  offer("copy-link", copyLink, "The link could not be made.");

  const save = async (format: "SVG" | "PNG") => {
    const hides = typed("hide-answer", HTMLInputElement).checked;
    if (!hides) {
      await searched(playground);
      if (playground.view.words.undrawn) return UNDRAWN;
      if (!playground.isAnswered) return NO_ANSWER;
    }
    const svg = hides ? playground.unanswered : playground.view.svg;
    const name = `wazir-${playground.state.ask}${hides ? "-question" : ""}.${format.toLowerCase()}`;
    download(format === "SVG" ? fileOf(svg) : await pngOf(svg), name);
    return `${format} saved.`;
  };
  offer("save-svg", () => save("SVG"), "The SVG could not be saved.");
  offer("save-png", () => save("PNG"), "This browser could not draw the PNG. Save the SVG instead.");

  let { state } = playground;
  playground.watch(() => {
    writeCommand(element("command"), playground.command);
    if (playground.state !== state || (playground.isAnswered && status.textContent === NO_ANSWER)) {
      for (const note of [status, element("offer-status")]) write(note, "");
    }
    state = playground.state;
  });
}
