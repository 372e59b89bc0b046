// Exchanging the token in a link's fragment for a cookie.

import { request } from "../core/api.js";
import { showRefusal } from "../core/feedback.js";

const byId = (id) => document.getElementById(id);

async function join(both) {
  try {
    const { data } = await request("POST", location.pathname, { body: { fragment: location.hash, both } });
    location.replace(data.table);
  } catch (refusal) {
    showRefusal(byId("waiting"), refusal.message);
    byId("waiting").hidden = true;
    byId("ways").hidden = false;
    byId("advice").hidden = refusal.code !== "LINK_NOT_VALID";
    byId("both").hidden = refusal.code !== "OWN_INVITATION";
  }
}

byId("both").addEventListener("click", () => join(true));
addEventListener("hashchange", () => join(false));
addEventListener("reconnected", () => join(false));
join(false);
