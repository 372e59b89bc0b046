// What htmx does on every page: CSRF, asking first, refusals, announcements, and keeping the focus.

import { csrfToken, parseJson, Refusal } from "./api.js";
import { announce, confirmFirst, copyText, showRefusal } from "./feedback.js";

const on = (name, listener) => document.addEventListener(name, listener);
// A poll is nobody's doing: it neither clears a refusal nor reports a lost connection beside itself.
const isPoll = (element) => /\bevery\b/.test(element.getAttribute("hx-trigger") ?? "");

on("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});

on("htmx:confirm", async (event) => {
  const { question, issueRequest, elt } = event.detail;
  if (!question) return;
  event.preventDefault();
  if (await confirmFirst(question, elt.dataset.verb)) issueRequest(true);
});

on("htmx:beforeRequest", ({ detail }) => {
  if (!isPoll(detail.elt)) showRefusal(detail.elt, "");
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  on(failure, ({ detail }) => {
    const refusal = new Refusal(detail.xhr.status, parseJson(detail.xhr.responseText));
    const passing = !refusal.status || refusal.status >= 502;
    if (!(passing && isPoll(detail.elt))) showRefusal(detail.elt, refusal.message);
  });
}

let focusedBeforeSwap = null;

on("htmx:beforeSwap", () => {
  focusedBeforeSwap = document.activeElement;
});

// htmx puts the focus back on an element that keeps its id. When that is gone, `data-focus` says where it goes.
on("htmx:afterSettle", ({ target }) => {
  const lost = focusedBeforeSwap && !focusedBeforeSwap.isConnected && document.activeElement === document.body;
  if (lost) (target.querySelector("[data-focus]") ?? document.getElementById("main")).focus({ preventScroll: true });
  const news = target.matches("[data-announce]") ? target : target.querySelector("[data-announce]");
  if (news) announce(news.dataset.announce || news.textContent);
});

on("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) copyText(button, button.dataset.copy);
});

// A change of language comes back to the address that htmx has since put in the bar.
for (const change of ["htmx:pushedIntoHistory", "htmx:replacedInHistory"]) {
  on(change, () => {
    document.querySelector(".switches [name=next]").value = location.pathname + location.search;
  });
}
