// What every htmx request does: CSRF, one effect for one action, asking first, and showing its failure.

import { TIMEOUT_MS, watchSlowness } from "./connection.js";
import { getCsrfToken } from "./csrf.js";
import { confirmFirst, showNotice, showRefusal } from "./feedback.js";
import { getKey, settleKey } from "./keys.js";
import { parseJson, Refusal } from "./refusal.js";
import { offerLogin } from "./session.js";

const on = (name, listener) => document.addEventListener(name, listener);
/** Nobody asked for a poll just now, so it clears no refusal, and reports no failure that a banner shows. */
const isPoll = ({ verb, elt }) => verb === "get" && /\b(every|from|load)\b/.test(elt.getAttribute("hx-trigger") ?? "");
const describeWrite = ({ verb, path, formData }) => `${verb} ${path} ${new URLSearchParams(formData)}`;
// Each element maps to the function that issues its latest request again.
const issuers = new WeakMap();

on("htmx:confirm", async (event) => {
  const { question, issueRequest, elt } = event.detail;
  if (elt.ariaBusy) return event.preventDefault();
  issuers.set(elt, issueRequest);
  if (!question) return;
  event.preventDefault();
  if (await confirmFirst(question, elt.dataset.verb)) issueRequest(true);
});

on("htmx:configRequest", ({ detail }) => {
  detail.timeout = TIMEOUT_MS;
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = getCsrfToken();
  if (detail.verb !== "get") detail.headers["Idempotency-Key"] = getKey(describeWrite(detail));
});

// The listeners go on the request, since htmx's own events are lost when a poll has replaced the element meanwhile.
on("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { elt, verb } = requestConfig;
  const isAction = !isPoll(requestConfig);
  if (isAction) {
    showRefusal(elt, "");
    xhr.addEventListener("loadend", watchSlowness());
  }
  if (verb !== "get") holdUntilAnswered(xhr, requestConfig);
  // This comes before htmx handles the answer, so a page can replace the notice with a more exact one.
  xhr.addEventListener("readystatechange", () => {
    const notice = xhr.readyState === xhr.HEADERS_RECEIVED && xhr.getResponseHeader("X-Notice");
    if (notice) showNotice(decodeURIComponent(notice));
  });
  for (const ending of ["load", "error", "timeout"]) {
    xhr.addEventListener(ending, async () => {
      if (xhr.status && xhr.status < 400) return;
      if (xhr.status === 401 && isAction && (await offerLogin())) return issuers.get(elt)(true);
      const refusal = new Refusal(xhr.status, parseJson(xhr.responseText), { timedOut: ending === "timeout" });
      if (isAction || !(refusal.isPassing || refusal.status === 401)) showRefusal(elt, refusal.message);
    });
  }
});

/** A write that redirects stays busy and keeps its key, because its page lives on until the next one has loaded. */
function holdUntilAnswered(xhr, config) {
  const release = () => config.elt.removeAttribute("aria-busy");
  config.elt.ariaBusy = true;
  xhr.addEventListener("loadend", () => {
    if (/^hx-redirect:/im.test(xhr.getAllResponseHeaders())) {
      addEventListener("pageshow", release, { once: true });
      setTimeout(release, TIMEOUT_MS);
    } else {
      settleKey(describeWrite(config), xhr.status);
      release();
    }
  });
}
