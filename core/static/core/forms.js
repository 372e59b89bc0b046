// What every page does with clicks and ordinary forms, the admin's pages included.

import { TIMEOUT_MS } from "./connection.js";
import { getCsrfToken } from "./csrf.js";
import { showNotice } from "./feedback.js";
import { makeKey } from "./keys.js";
import { checkSession, hadAccount, offerLogin } from "./session.js";

const isOnButton = ({ target }) => Boolean(target.closest(":is(button, [type=submit]):not([data-repeatable])"));
// This stays null when the first click was made on the page before, which a quick answer has replaced.
let isFirstClickOnButton = null;

// The second click of a double click would land on whatever has taken the button's place, so it is dropped.
addEventListener(
  "click",
  (event) => {
    if (event.detail === 1) {
      isFirstClickOnButton = isOnButton(event);
    } else if (event.detail > 1 && (isFirstClickOnButton ?? isOnButton(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);

// Each form that is on its way maps to the time when it was sent.
const sentForms = new Map();
let checkedForm = null;

function setField(form, name, value) {
  const field =
    form.querySelector(`[name=${name}]`) ??
    form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
  field.value = value;
}

/** Without this check, an ended session or a lost connection would replace the page, and what was typed in it. */
async function submitWithSession(form, submitter) {
  const canSend = await checkSession().then(
    (hasSession) => hasSession || offerLogin(),
    (refusal) => {
      if (refusal.status === 429) showNotice(refusal.message);
      return false;
    },
  );
  sentForms.delete(form);
  if (!canSend) return;
  checkedForm = form;
  form.requestSubmit(submitter);
  checkedForm = null;
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (Date.now() - sentForms.get(form) < TIMEOUT_MS) return event.preventDefault();
  sentForms.set(form, Date.now());
  if (hadAccount && form !== checkedForm && !form.matches("[data-public], #logout-form, #login-form")) {
    event.preventDefault();
    return submitWithSession(form, submitter);
  }
  setField(form, "csrfmiddlewaretoken", getCsrfToken());
  // Reloading the answer sends the form again, with this same key.
  setField(form, "idempotency_key", makeKey());
});

addEventListener("pageshow", () => sentForms.clear());
