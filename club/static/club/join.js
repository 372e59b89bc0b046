// This script exchanges the token in a link's fragment for a cookie.

import { request } from "../core/api.js";
import { showRefusal } from "../core/feedback.js";

const [question, button, advice] = ["question", "accept", "advice"].map((id) => document.getElementById(id));
let latestRequestId = 0;

/** Accept the invitation, or only ask what the link is. Either leads to the table if the seat is already ours. */
async function join(accept) {
  if (button.ariaBusy) return;
  const requestId = ++latestRequestId;
  if (accept) {
    button.ariaBusy = true;
    showRefusal(question, "");
  }
  try {
    const body = { fragment: location.hash, accept };
    const { data } = await request("POST", location.pathname, { body, action: accept });
    if (requestId !== latestRequestId) return;
    if (data.table) return location.replace(data.table);
    if (button.hidden) showRefusal(question, "");
    showQuestion(data);
  } catch (refusal) {
    if (requestId !== latestRequestId) return;
    const isDeadLink = refusal.code === "LINK_NOT_VALID";
    if (isDeadLink || button.hidden) showQuestion({ isDeadLink });
    showRefusal(question, refusal.message);
  }
  button.ariaBusy = null;
}

function showQuestion({ question: text = "", verb = "", isDeadLink = false }) {
  if (question.textContent !== text) question.textContent = text;
  if (button.textContent !== verb) button.textContent = verb;
  button.hidden = !verb;
  advice.hidden = !isDeadLink;
}

// Following this link would replace the token in the address.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});

button.addEventListener("click", () => join(true));
for (const name of ["hashchange", "resumed"]) addEventListener(name, () => join(false));
join(false);
