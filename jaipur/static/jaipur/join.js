// This script exchanges the token in a link's fragment for a cookie.

import { request } from "../core/api.js";
import { showRefusal } from "../core/feedback.js";

const [question, button, advice] = ["question", "accept", "advice"].map((id) => document.getElementById(id));

async function join(accept) {
  // The button is hidden at once, since a second click would find the invitation used up.
  button.hidden = advice.hidden = true;
  showRefusal(question, "");
  try {
    const { data } = await request("POST", location.pathname, { body: { fragment: location.hash, accept } });
    if (data.table) return location.replace(data.table);
    question.textContent = data.question;
    button.textContent = data.verb;
    button.hidden = false;
  } catch (refusal) {
    question.textContent = "";
    showRefusal(question, refusal.message);
    advice.hidden = refusal.code !== "LINK_NOT_VALID";
  }
}

button.addEventListener("click", () => join(true));
addEventListener("hashchange", () => join(false));
addEventListener("reconnected", () => join(false));
join(false);
