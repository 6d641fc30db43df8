/** Loads the library, and connects each part of the page to the playground. */

import library from "../pkg/wazir_web_bg.wasm.xz?url";
import { Engine, message } from "./engine";
import { fetchModule } from "./module";
import { Playground } from "./playground";
import { Address } from "./ui/address";
import { connectAnswer } from "./ui/answer";
import { Board } from "./ui/board";
import { element } from "./ui/dom";
import { connectFields } from "./ui/fields";
import { connectPlay } from "./ui/play";
import { connectPlayer } from "./ui/player";
import { connectPress } from "./ui/press";
import { connectShare } from "./ui/share";
import { connectShift } from "./ui/shift";
import { connectTabs } from "./ui/tabs";
import { Tester } from "./ui/tester";
import { Theme } from "./ui/theme";
import { connectUndo } from "./ui/undo";

async function start(): Promise<void> {
  const theme = new Theme();
  const module = await fetchModule(library);
  const playground = new Playground(Engine.start(module), module, theme.dark);
  theme.onChange = () => playground.setDark(theme.dark);

  new Address(playground).connect();
  connectTabs(playground);
  new Board(playground).connect();
  connectAnswer(playground);
  connectFields(playground);
  connectPress(playground);
  connectShift(playground);
  connectPlayer(playground);
  connectPlay(playground);
  connectUndo(playground);
  connectShare(playground);
  new Tester(playground).connect();
  element("loading").hidden = true;
  for (const id of ["tabs", "history", "playground"]) element(id).hidden = false;
}

start().catch((thrown: unknown) => {
  element("loading").textContent = `The playground could not start: ${message(thrown)}. Reload the page to try again.`;
});
