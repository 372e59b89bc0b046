// A redraw must not send the cross-table back to its first column while somebody reads it.

const findTable = () => document.getElementById("cross-table");
let left = 0;

document.addEventListener("htmx:beforeSwap", () => {
  left = findTable()?.scrollLeft;
});
document.addEventListener("htmx:afterSwap", () => left && findTable()?.scrollTo({ left }));
