// This module binds the choice of who shares the map. A stored map follows it at once, and a new one when it is saved.

import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { setup } from "./setup.js";

/** Return a function that gives the choice as the API's options. */
export function setUpSharing(saveTracker) {
  const field = document.querySelector("select[name=sharing]");
  if (!field) return () => ({});
  const place = field.parentElement;
  // A browser may restore another choice after a reload.
  let shown = field.querySelector("[selected]").value;
  field.value = shown;

  function read() {
    const [kind, team] = field.value.split(":");
    return team ? { team } : { private: kind === "me" };
  }

  field.addEventListener("change", async () => {
    const chosen = field.value;
    showRefusal(place, "");
    try {
      if (saveTracker.base.etag) {
        await request("PATCH", `/api/maps/${setup.key}`, { body: read() });
        document.querySelector(".whose")?.remove();
        announce(gettext("Saved"));
      }
      shown = chosen;
    } catch (refusal) {
      field.value = shown;
      showRefusal(place, refusal.message);
    }
  });
  return read;
}
