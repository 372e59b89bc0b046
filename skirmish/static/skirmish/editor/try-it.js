// “Try it” plays the drawing in hand. The game opens in another tab, so the editor keeps even its undo history.

import { request } from "../../core/api.js";
import { showRefusal } from "../../core/feedback.js";
import { toMap } from "../../mapeditor/drawing.js";
import { byId } from "../../mapeditor/editor/setup.js";
import { store } from "../../mapeditor/editor/workspace.js";

const [button, link] = [byId("try-it"), byId("tried-game")];

/** A name that a map may not have would make the drawing unreadable, and a game needs none. */
async function startGame(drawing) {
  try {
    return (await request("POST", "/skirmish/start/", { body: { drawing: toMap(drawing) } })).data.table;
  } catch (refusal) {
    if (refusal.code !== "MALFORMED" || !(drawing.name || drawing.description)) throw refusal;
    return startGame({ ...drawing, name: "", description: "" });
  }
}

/** A browser blocks a tab that opens long after the click, so a link then takes the button's place. */
function offerLink(address) {
  const hadFocus = [button, link].includes(document.activeElement);
  if (address) link.href = address;
  button.hidden = Boolean(address);
  link.hidden = !address;
  if (hadFocus) (address ? link : button).focus({ preventScroll: true });
}

button.addEventListener("click", async () => {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = true;
  showRefusal(button, "");
  try {
    const address = await startGame(store.drawing);
    if (!window.open(address)) offerLink(address);
  } catch (refusal) {
    showRefusal(button, refusal.message);
  }
  button.ariaDisabled = false;
});

link.addEventListener("click", () => offerLink(null));
store.watch(() => offerLink(null));
