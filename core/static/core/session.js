// Logging in again without leaving the page, so that nothing on it is lost.

import { fire, TIMEOUT_MS, watchSlowness } from "./connection.js";
import { getCsrfToken } from "./csrf.js";
import { parseJson, Refusal } from "./refusal.js";

const banner = document.getElementById("logged-out");
/** The page was drawn for an account, and not for a guest. */
export const hadAccount = "hadAccount" in banner.dataset;
let pendingLogin = null;

async function callServer(path, options) {
  const headers = { Accept: "application/json", "X-CSRFToken": getCsrfToken() };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const stopWatching = watchSlowness();
  const response = await fetch(path, { cache: "no-store", headers, signal, ...options }).catch(() => null);
  stopWatching();
  if (!response?.ok) throw new Refusal(response?.status ?? 0, parseJson(await response?.text()));
}

function noteLogin() {
  if (banner.hidden) return;
  banner.hidden = true;
  document.getElementById("login-dialog")?.close("yes");
  fire("logged-in");
}

/** Resolve to whether this browser has a session. Throws a `Refusal` if the server cannot tell. */
export async function checkSession() {
  try {
    await callServer(banner.dataset.check);
  } catch (refusal) {
    if (refusal.status === 401) return false;
    throw refusal;
  }
  noteLogin();
  return true;
}

/** Ask for a name and a password. Resolves to true once there is a session, and to false if the player declines. */
export function offerLogin() {
  pendingLogin ??= new Promise((resolve) => {
    const dialog = document.getElementById("login-template").content.firstElementChild.cloneNode(true);
    const form = dialog.querySelector("form");
    const alert = form.querySelector("[role=alert]");
    banner.hidden = false;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        await callServer(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
        noteLogin();
      } catch (refusal) {
        alert.textContent = refusal.message;
        if (refusal.isPassing) document.addEventListener("reconnected", () => alert.replaceChildren(), { once: true });
      }
    });
    form.querySelector("[type=button]").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => {
      dialog.remove();
      pendingLogin = null;
      resolve(dialog.returnValue === "yes");
    });
    document.body.append(dialog);
    dialog.showModal();
    if (form.elements.username.value) form.elements.password.focus();
  });
  return pendingLogin;
}

banner.querySelector("a").addEventListener("click", (event) => {
  event.preventDefault();
  offerLogin();
});

document.addEventListener("refusal", ({ detail }) => {
  if (detail.status === 401 && hadAccount) banner.hidden = false;
});

// The player may have logged in from another tab meanwhile.
document.addEventListener("resumed", () => banner.hidden || checkSession().catch(() => null));
