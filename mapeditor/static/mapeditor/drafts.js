// A draft is unsaved work, which this browser keeps under its account and its map's id:
// `{ drawing, etag, lastModified, at }`.
//
// Each tab also has its own copy, so that two tabs on one map each find their own work after a reload.

import { parseJson } from "../core/refusal.js";

const prefix = `map-draft:${document.querySelector("[data-account]").dataset.account}:`;

/** Run `action`, or return `fallback` if the browser's storage is blocked or full. */
function tryStorage(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

function parseDraft(text) {
  const draft = parseJson(text);
  return draft?.drawing?.tiles ? draft : null;
}

export function readDraft(key) {
  return tryStorage(() => {
    const text = sessionStorage.getItem(prefix + key) ?? localStorage.getItem(prefix + key);
    if (text) tryStorage(() => sessionStorage.setItem(prefix + key, text));
    return parseDraft(text);
  }, null);
}

/** Store the draft, and return false if the browser could not keep it. */
export function writeDraft(key, draft) {
  const text = JSON.stringify({ ...draft, at: new Date().toISOString() });
  return tryStorage(() => {
    sessionStorage.setItem(prefix + key, text);
    localStorage.setItem(prefix + key, text);
    return true;
  }, false);
}

/** Forget the draft that this tab reads. One that another tab has written since stays. */
export function dropOwnDraft(key) {
  tryStorage(() => {
    const ours = sessionStorage.getItem(prefix + key);
    sessionStorage.removeItem(prefix + key);
    if (ours === localStorage.getItem(prefix + key)) localStorage.removeItem(prefix + key);
  });
}

export function discardDraft(key) {
  tryStorage(() => {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(prefix + key);
  });
}

/** Return every draft with its `key`, the latest first. */
export function listDrafts() {
  const names = tryStorage(() => Object.keys(localStorage), []).filter((name) => name.startsWith(prefix));
  return names
    .map((name) => ({ key: name.slice(prefix.length), ...parseDraft(localStorage.getItem(name)) }))
    .filter((draft) => draft.drawing)
    .sort((one, other) => other.at.localeCompare(one.at));
}
