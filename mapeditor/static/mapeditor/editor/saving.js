// Saving, and what to do when the server's map is no longer the one that was opened.

import { request } from "../../core/api.js";
import { announce, showRefusal } from "../../core/feedback.js";
import { fromMap, same, toMap } from "../drawing.js";
import { chooseIn } from "./dialogs.js";
import { byId, say, setup } from "./setup.js";

export function runSaving(desk, keeper) {
  const button = byId("save");

  async function save(drawing, etag) {
    try {
      const headers = etag ? { "If-Match": etag } : {};
      const answer = await request("POST", `/maps/${setup.key}/save/`, { body: toMap(drawing), headers });
      keeper.stored(answer.data, answer.etag, drawing);
      announce(gettext("Saved"));
    } catch (refusal) {
      if (refusal.code !== "STALE_VERSION") throw refusal;
      await settle(drawing);
    }
  }

  async function settle(drawing) {
    const { data: theirs, etag } = await latest();
    if (!theirs) return (await chooseIn(byId("gone"))) === "again" && save(drawing);
    // An earlier save arrived, though its answer did not.
    if (same(fromMap(theirs), drawing)) return keeper.stored(theirs, etag);
    // The map was only shown or hidden.
    if (theirs.lastModified === keeper.origin.lastModified) return save(drawing, etag);
    const choice = await chooseIn(byId("conflict"), theirs);
    if (choice === "mine") await save(drawing, etag);
    if (choice === "copy") await saveCopy(drawing);
    if (choice === "theirs") {
      keeper.stored(theirs, etag);
      keeper.revert();
    }
  }

  async function saveCopy(drawing) {
    const { data } = await request("POST", "/maps/copies/", { body: toMap(drawing) });
    keeper.leave();
    location.assign(data.address);
  }

  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    if (setup.mine && keeper.origin.etag && !keeper.isAhead) return announce(gettext("Saved"));
    button.ariaDisabled = true;
    showRefusal(button, "");
    try {
      await (setup.mine ? save(desk.drawing, keeper.origin.etag) : saveCopy(desk.drawing));
    } catch (refusal) {
      showRefusal(button, say(gettext("Not saved. %(cause)s"), { cause: refusal.message }));
      button.scrollIntoView({ block: "nearest" });
      document.body.dispatchEvent(new Event("refused"));
    }
    button.ariaDisabled = false;
  });
  desk.watch(() => showRefusal(button, ""));
}

async function latest() {
  try {
    return await request("GET", `/api/maps/${setup.key}`);
  } catch (refusal) {
    if (refusal.code !== "MAP_NOT_FOUND") throw refusal;
    return {};
  }
}
