// This module handles drawing with a mouse, a pen or a finger.

import { byId } from "./setup.js";

const RIGHT_BUTTON = 2;

export function setUpPointer(painter) {
  const { board } = painter;
  const on = (name, listener) => board.element.addEventListener(name, listener);
  let lastEvent = null; // This is the latest event of the pointer that is down

  on("pointerdown", (event) => {
    // A second finger means a pinch, and what the first one drew was not meant.
    if (!event.isPrimary) return painter.cancel();
    if (event.button !== 0 && event.button !== RIGHT_BUTTON) return;
    lastEvent = event;
    board.element.setPointerCapture(event.pointerId);
    painter.cancel();
    painter.moveTo(board.cellUnder(event));
    if (event.button === RIGHT_BUTTON) painter.press({ tool: "eraser" });
    else if (painter.readPen().tool !== "hand") painter.press();
  });

  on("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (lastEvent && !painter.isDown) {
      if (painter.readPen().tool === "hand") byId("viewport").scrollBy(lastEvent.x - event.x, lastEvent.y - event.y);
      lastEvent = event;
    } else if (lastEvent || !painter.isDown) {
      // A hovering mouse leaves a stroke of the keyboard alone.
      painter.moveTo(board.cellUnder(event));
    }
  });

  on("pointerup", (event) => {
    if (event.pointerId !== lastEvent?.pointerId) return;
    lastEvent = null;
    painter.release();
  });

  on("pointercancel", () => {
    lastEvent = null;
    painter.cancel();
  });

  on("pointerleave", () => board.mark("aimed", []));
  on("contextmenu", (event) => event.preventDefault());
}
