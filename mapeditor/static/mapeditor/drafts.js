// A draft is unsaved work, `{ drawing, etag, lastModified, at }`, which this browser keeps in localStorage.
//
// Its name is `map-draft:ACCOUNT:MAP:ID`. Each page that is opened writes under an id of its own, so that no tab
// overwrites another's work. Release 0.1.0 kept one draft for each map, with no id, and those are read as well.

import { makeKey } from "../core/keys.js";
import { parseJson } from "../core/refusal.js";

const { account } = document.querySelector("[data-account]").dataset;
const prefix = `map-draft:${account}:`;

/** Run `action`, or return `fallback` if the browser's storage is blocked or full. */
function tryStorage(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export const makeDraftId = (key) => `${key}:${makeKey()}`;

/** The editor opens at this address even if the map is not stored. */
export const buildDraftPath = ({ key, id, drawing }) => `/maps/${key}/?new=${drawing.size}&draft=${id}`;

/** Return the draft, with its `id` and its map's `key`, or null. */
export function readDraft(id) {
  const draft = parseJson(tryStorage(() => localStorage.getItem(prefix + id), null));
  return draft?.drawing?.tiles ? { ...draft, id, key: id.split(":")[0] } : null;
}

/** Store the draft, and return false if the browser could not keep it. */
export function writeDraft(id, draft) {
  return tryStorage(() => {
    localStorage.setItem(prefix + id, JSON.stringify({ at: new Date().toISOString(), ...draft }));
    return true;
  }, false);
}

/** Remove a draft, unless it has changed since it was read. */
export function removeDraft({ id, at }) {
  if (readDraft(id)?.at === at) tryStorage(() => localStorage.removeItem(prefix + id));
}

const listIds = (storage) =>
  Object.keys(storage).flatMap((name) => (name.startsWith(prefix) ? [name.slice(prefix.length)] : []));

/** Return the drafts of one map, or of all maps, the latest first. */
export function listDrafts(key) {
  return tryStorage(() => listIds(localStorage), [])
    .map(readDraft)
    .filter((draft) => draft && (!key || draft.key === key))
    .sort((one, other) => other.at.localeCompare(one.at));
}

/** Return what this tab last noted about a map's draft. The note outlives a reload, but not the tab. */
export const readTabNote = (key) => parseJson(tryStorage(() => sessionStorage.getItem(`map-tab:${account}:${key}`)));

export function writeTabNote(key, note) {
  tryStorage(() => sessionStorage.setItem(`map-tab:${account}:${key}`, JSON.stringify(note)));
}

// Release 0.1.0 also kept each tab's draft in sessionStorage, which may hold its only copy.
tryStorage(() => {
  for (const key of listIds(sessionStorage)) {
    const text = sessionStorage.getItem(prefix + key);
    if (text !== localStorage.getItem(prefix + key)) localStorage.setItem(prefix + makeDraftId(key), text);
    sessionStorage.removeItem(prefix + key);
  }
});
