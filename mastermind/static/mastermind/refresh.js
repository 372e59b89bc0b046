// A `data-refresh` element asks in the background whether its page has changed. This module drops an ill-timed answer.

document.addEventListener("htmx:beforeSwap", (event) => {
  const { elt } = event.detail.requestConfig;
  if (!elt.matches("[data-refresh]")) return;
  // A newer answer has been drawn, or an action that is under way still needs its button. The next refresh catches up.
  if (!elt.isConnected || document.querySelector("dialog[open], main [aria-busy]")) event.preventDefault();
});
