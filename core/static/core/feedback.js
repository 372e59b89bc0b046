// Telling the player something: an announcement, a refusal beside its cause, a question, copied text.

/** Say a sentence to screen readers. */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer").replaceChildren(line);
}

/** Show a sentence in the `.refusal` nearest to `cause`. An empty one clears it. */
export function showRefusal(cause, text) {
  const fallback = document.getElementById("page-refusal");
  fallback.textContent = "";
  let slot = null;
  for (let around = cause; around && !slot; around = around.parentElement) {
    slot = around.querySelector(":scope > .refusal");
  }
  (slot ?? fallback).textContent = text;
}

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
