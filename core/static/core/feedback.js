// Telling the player something: an announcement, a refusal beside its cause, a question, copied text.

import { isConnectionLost } from "./connection.js";

const NOTICE_MS = 8000;

/** Say a sentence to screen readers. */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer").replaceChildren(line);
}

// These slots were filled while the connection was lost or the session had ended.
const passingSlots = new Set();
const isLoggedOut = () => !document.getElementById("logged-out").hidden;
let noticeTimer;

/** Show a sentence in the `.refusal` nearest to `cause`. An empty one clears it. */
export function showRefusal(cause, text) {
  const fallback = document.getElementById("page-refusal");
  // The page has been replaced by the news that its subject is gone.
  if (!fallback) return;
  fallback.textContent = "";
  let slot = null;
  for (let around = cause?.isConnected && cause; around && !slot; around = around.parentElement) {
    slot = around.querySelector(":scope > .refusal");
  }
  slot ??= fallback;
  slot.textContent = text;
  if (text && (isConnectionLost() || isLoggedOut())) passingSlots.add(slot);
  else passingSlots.delete(slot);
}

/** Show good or neutral news for a few seconds, at the top of the window wherever the page is scrolled. */
export function showNotice(text, duration = NOTICE_MS) {
  const notice = document.getElementById("toast");
  // The admin has no place for one.
  if (!notice) return;
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), duration);
}

function clearPassingRefusals() {
  for (const slot of passingSlots) slot.textContent = "";
  passingSlots.clear();
}

document.addEventListener("logged-in", clearPassingRefusals);
document.addEventListener("reconnected", ({ detail }) => {
  // A busy or slow server was never down, so its refusal still stands.
  if (!detail.wasDown) return passingSlots.clear();
  if ([...passingSlots].some((slot) => slot.textContent)) {
    showNotice(gettext("The connection is back. If your last action does not show, try it again."));
  }
  clearPassingRefusals();
});

/** Ask before something that cannot be undone. Resolves to true or false. */
export function confirmFirst(question, verb) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = verb || gettext("Confirm");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Copy text, and say so on the button. A server on plain HTTP has no clipboard API, hence the older way. */
export async function copyText(button, text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(field);
    field.select();
    copied = document.execCommand("copy");
    field.remove();
    button.focus();
  }
  if (!copied) return showRefusal(button, gettext("This browser does not allow copying."));
  button.dataset.label ??= button.textContent;
  button.textContent = gettext("Copied");
  announce(gettext("Copied"));
  setTimeout(() => {
    button.textContent = button.dataset.label;
  }, 1500);
}
