// The drawing in hand, and the board that shows it. Another app's module imports them from here.

import { createBlankDrawing } from "../drawing.js";
import { Board } from "./board.js";
import { DrawingStore } from "./drawing-store.js";
import { setup } from "./setup.js";

export const store = new DrawingStore(createBlankDrawing(setup.size));
export const board = new Board();
