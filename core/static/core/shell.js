// What every page does: keeping the focus, announcing news, copying, switching language, and noticing a deletion.

import { fire } from "./connection.js";
import { announce, copyText } from "./feedback.js";
import "./forms.js";
import "./regions.js";
import "./requests.js";

const on = (name, listener) => document.addEventListener(name, listener);
const main = document.getElementById("main");
let focusedBeforeSwap = null;

on("htmx:beforeSwap", () => {
  focusedBeforeSwap = document.activeElement;
});

// htmx puts the focus back on an element that keeps its id. When that is gone, `data-focus` says where it goes.
on("htmx:afterSettle", ({ target }) => {
  const lost = focusedBeforeSwap && !focusedBeforeSwap.isConnected && document.activeElement === document.body;
  if (lost) (target.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
  const news = target.matches("[data-announce]") ? target : target.querySelector("[data-announce]");
  if (news) announce(news.dataset.announce || news.textContent);
});

on("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) copyText(button, button.dataset.copy);
});

// A change of language comes back to the address that is now in the bar. A redirect keeps the fragment of the
// form's action, so an invitation's token survives without being sent to the server.
document.getElementById("language").addEventListener("submit", ({ target: form }) => {
  form.elements.next.value = location.pathname + location.search;
  form.action = new URL(form.action).pathname + location.hash;
});

// `core/gone.html` takes the place of a page whose subject has been deleted.
on("refusal", ({ detail: { code } }) => {
  const notice = [...main.querySelectorAll("template[data-gone]")].find(({ dataset }) => dataset.gone === code);
  if (!notice) return;
  fire("gone");
  main.replaceChildren(notice.content);
  document.title = `${main.querySelector("h1").textContent} · Ludotheque`;
  main.querySelector("h1").focus();
});
