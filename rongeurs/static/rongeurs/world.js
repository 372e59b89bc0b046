// This script keeps a world's desk in step with its turns, suggests names in its forms, and highlights ties in its picture.

import { request } from "../core/api.js";
import { showNotice } from "../core/feedback.js";
import "./timer.js";

const on = (name, listener) => document.addEventListener(name, listener);
// There is no scoreboard once the world is gone.
const readScoreboard = () => document.getElementById("scoreboard")?.dataset ?? {};
let lastScoreboard = { ...readScoreboard() };
let turnBeforeClick = null;
let failedSearch = null;

on("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "play") turnBeforeClick = detail.triggeringEvent?.isTrusted ? readScoreboard().turn : null;
});

// After a lost answer, the next press gets that answer and plays nothing, which would look like a dead button.
on("played", ({ target, detail }) => {
  if (String(detail.turn) === turnBeforeClick) showNotice(target.dataset.alreadyPlayed);
});

// A search that failed is sent again, so that the table matches what is typed above it.
on("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches("[role=search]")) failedSearch = detail.successful ? null : target;
});
on("resumed", () => failedSearch?.dispatchEvent(new Event("input")));

on("htmx:afterSwap", () => {
  // A turn or a reset empties the queue, of which the receipts speak.
  if (readScoreboard().turn !== lastScoreboard.turn || Number(readScoreboard().queued) < lastScoreboard.queued) {
    for (const receipt of document.querySelectorAll(".receipt")) receipt.textContent = "";
  }
  if (readScoreboard().live !== lastScoreboard.live)
    document.getElementById("forecast")?.dispatchEvent(new Event("outdated"));
  lastScoreboard = { ...readScoreboard() };
});

on("htmx:beforeRequest", ({ target }) => {
  if (target.matches(".desk form")) target.querySelector(".receipt").textContent = "";
});

on("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || !target.matches(".desk form")) return;
  for (const field of target.querySelectorAll("[data-clear-on-success]")) {
    // A value that was typed while the request was in flight belongs to the next request, so it stays.
    if (field.value === detail.requestConfig.formData.get(field.name)) field.value = "";
  }
});

let suggestionRequest = new AbortController();

async function suggestNames({ target: field }) {
  if (!field.list) return;
  suggestionRequest.abort();
  suggestionRequest = new AbortController();
  const query = new URLSearchParams({ q: field.value, among: field.dataset.among ?? "" });
  const answer = await request("GET", `${field.list.dataset.source}?${query}`, suggestionRequest).catch(() => null);
  if (answer) field.list.replaceChildren(...answer.data.names.map((name) => new Option("", name)));
}

on("focusin", suggestNames);
on("input", suggestNames);

function highlightEdges({ target }) {
  const id = target.closest("[data-node]")?.dataset.node;
  for (const edge of document.querySelectorAll("[data-ends]")) {
    edge.classList.toggle("dim", Boolean(id) && !edge.dataset.ends.split(" ").includes(id));
  }
}

on("pointerover", highlightEdges);
on("focusin", highlightEdges);
