// A world's pages: keeping up with the game, and the desk's small comforts.

import { request } from "../core/api.js";
import "./timer.js";

const on = (name, listener) => document.addEventListener(name, listener);
const scoreboard = () => document.getElementById("scoreboard").dataset;
let shown = { ...scoreboard() };
let focusedLink = null;

on("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "watch") detail.headers["X-Seen"] = scoreboard().stamp;
});

// A character's link has no id, since a page may hold it twice.
on("htmx:beforeSwap", () => {
  focusedLink = document.activeElement.closest("#view a")?.getAttribute("href");
});

on("htmx:afterSwap", () => {
  if (focusedLink && document.activeElement === document.body) {
    document.querySelector(`#view a[href="${CSS.escape(focusedLink)}"]`)?.focus({ preventScroll: true });
  }
  if (scoreboard().turn !== shown.turn) {
    for (const receipt of document.querySelectorAll(".receipt")) receipt.textContent = "";
  }
  if (scoreboard().stamp !== shown.stamp) document.getElementById("forecast")?.dispatchEvent(new Event("outdated"));
  shown = { ...scoreboard() };
});

on("htmx:beforeRequest", ({ target }) => {
  if (target.matches(".desk form")) target.querySelector(".receipt").textContent = "";
});

on("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || !target.matches(".desk form")) return;
  for (const field of target.querySelectorAll("[data-once]")) {
    // What was typed while the request travelled is the next one's.
    if (field.value === detail.requestConfig.formData.get(field.name)) field.value = "";
  }
});

let asking = new AbortController();

async function suggestNames({ target: field }) {
  if (!field.list) return;
  asking.abort();
  asking = new AbortController();
  const query = new URLSearchParams({ q: field.value, among: field.dataset.among ?? "" });
  const answer = await request("GET", `${field.list.dataset.source}?${query}`, asking).catch(() => null);
  if (answer) field.list.replaceChildren(...answer.data.names.map((name) => new Option("", name)));
}

on("focusin", suggestNames);
on("input", suggestNames);

function lightThreads({ target }) {
  const id = target.closest("[data-spot]")?.dataset.spot;
  for (const thread of document.querySelectorAll("[data-ends]")) {
    thread.classList.toggle("dim", Boolean(id) && !thread.dataset.ends.split(" ").includes(id));
  }
}

on("pointerover", lightThreads);
on("focusin", lightThreads);
