// This module shows whether the drawing is saved, and links to the map's other drafts.

import { buildDraftPath } from "../drafts.js";
import { formatDateTime } from "../page.js";
import { byId } from "./setup.js";

const SENTENCES = {
  new: gettext("Not saved yet"),
  saved: gettext("Saved"),
  draft: gettext("Unsaved draft, kept in this browser"),
  "at-risk": gettext("Unsaved, and this browser cannot keep a draft"),
  outdated: gettext("There is a newer save"),
  deleted: gettext("This map has been deleted"),
};

export function showStatus(state, { isStored, otherDrafts }) {
  byId("status").textContent = SENTENCES[state];
  byId("status").dataset.state = state;
  byId("discard").hidden = !(isStored && ["draft", "at-risk"].includes(state));
  byId("load-latest").hidden = state !== "outdated";
  for (const part of document.querySelectorAll("[data-once-stored]")) part.hidden = !isStored;
  if (isStored && location.search) history.replaceState(null, "", location.pathname);
  byId("other-drafts").hidden = !otherDrafts.length;
  byId("other-drafts").lastElementChild.replaceChildren(...otherDrafts.map(buildDraftLink));
}

function buildDraftLink(draft) {
  const properties = { href: buildDraftPath(draft), textContent: formatDateTime(draft.at) };
  return Object.assign(document.createElement("a"), properties);
}
