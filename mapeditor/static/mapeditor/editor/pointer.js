// Drawing with a mouse, a pen or a finger.

import { byId } from "./setup.js";

const RIGHT_BUTTON = 2;

export function followPointer(hand) {
  const { board } = hand;
  const on = (name, listener) => board.element.addEventListener(name, listener);
  let last = null; // the latest event of the pointer that is down

  on("pointerdown", (event) => {
    // A second finger means a pinch, and what the first one drew was not meant.
    if (!event.isPrimary) return hand.cancel();
    if (event.button !== 0 && event.button !== RIGHT_BUTTON) return;
    last = event;
    board.element.setPointerCapture(event.pointerId);
    hand.cancel();
    hand.moveTo(board.cellUnder(event));
    if (event.button === RIGHT_BUTTON) hand.press({ tool: "eraser" });
    else if (hand.readPen().tool !== "hand") hand.press();
  });

  on("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (last && !hand.isDown) {
      if (hand.readPen().tool === "hand") byId("viewport").scrollBy(last.x - event.x, last.y - event.y);
      last = event;
    } else if (last || !hand.isDown) {
      // A hovering mouse leaves a stroke of the keyboard alone.
      hand.moveTo(board.cellUnder(event));
    }
  });

  on("pointerup", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    last = null;
    hand.release();
  });

  on("pointercancel", () => {
    last = null;
    hand.cancel();
  });

  on("pointerleave", () => board.mark("aimed", []));
  on("contextmenu", (event) => event.preventDefault());
}
