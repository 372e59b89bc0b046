// Unsaved work, kept in this browser under its account and its map's id: `{ drawing, etag, lastModified, at }`.
//
// Each tab also has its own copy, so that two tabs on one map each find their own work after a reload.

import { parseJson } from "../core/refusal.js";

const prefix = `map-draft:${document.querySelector("[data-account]").dataset.account}:`;

/** A browser may block its storage, or have filled it. */
function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

function parsed(text) {
  const draft = parseJson(text);
  return draft?.drawing?.tiles ? draft : null;
}

export function readDraft(key) {
  return attempt(() => {
    const text = sessionStorage.getItem(prefix + key) ?? localStorage.getItem(prefix + key);
    if (text) attempt(() => sessionStorage.setItem(prefix + key, text));
    return parsed(text);
  }, null);
}

/** False if the draft could not be kept. */
export function keepDraft(key, draft) {
  const text = JSON.stringify({ ...draft, at: new Date().toISOString() });
  return attempt(() => {
    sessionStorage.setItem(prefix + key, text);
    localStorage.setItem(prefix + key, text);
    return true;
  }, false);
}

/** Forget the draft that this tab reads. One that another tab has written since stays. */
export function dropDraft(key) {
  attempt(() => {
    const ours = sessionStorage.getItem(prefix + key);
    sessionStorage.removeItem(prefix + key);
    if (ours === localStorage.getItem(prefix + key)) localStorage.removeItem(prefix + key);
  });
}

export function discardDraft(key) {
  attempt(() => {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(prefix + key);
  });
}

/** Every draft with its `key`, the latest first. */
export function allDrafts() {
  const names = attempt(() => Object.keys(localStorage), []).filter((name) => name.startsWith(prefix));
  return names
    .map((name) => ({ key: name.slice(prefix.length), ...parsed(localStorage.getItem(name)) }))
    .filter((draft) => draft.drawing)
    .sort((one, other) => other.at.localeCompare(one.at));
}
