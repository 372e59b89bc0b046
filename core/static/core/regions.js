// A page with a `data-live` element follows changes with no script of its own: the server draws its regions again.

import { follow, restart, sleep } from "./live.js";

const HOLD_MS = 100;

const findMarker = () => document.querySelector("[data-live]");
let located = {};
let isPressing = false;
let isDrawing = false;

function locate() {
  const { live, liveUrl } = findMarker()?.dataset ?? {};
  return { url: liveUrl || location.pathname + location.search, etag: live };
}

function listRegions() {
  const marker = findMarker();
  const ids = (marker?.dataset.liveRegions ?? marker?.id ?? "").split(" ");
  return ids.map((id) => id && document.getElementById(id)).filter(Boolean);
}

/** A redraw would take away a button that is being pressed, confirmed or answered, or close an open menu. */
const isInUse = () =>
  isPressing ||
  document.querySelector("dialog[open]") ||
  listRegions().some((region) => region.querySelector("[aria-busy], .menu[open]"));

async function show({ text, etag, headers }, signal) {
  if (headers.has("HX-Refresh")) return location.reload();
  while (isInUse() && !signal.aborted) await sleep(HOLD_MS, signal);
  if (signal.aborted) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  isDrawing = true;
  try {
    for (const region of listRegions()) redraw(region, page.getElementById(region.id));
  } finally {
    isDrawing = false;
  }
  if (page.title) document.title = page.title;
  if (etag) findMarker()?.setAttribute("data-live", etag);
  located = locate();
}

/** The region's own element stays, since it may be the target of a request that is on its way. */
function redraw(region, fresh) {
  if (!fresh || fresh.isEqualNode(region)) return;
  const link = region.contains(document.activeElement) && document.activeElement.getAttribute("href");
  const eventInfo = { target: region, shouldSwap: true, requestConfig: { elt: region, verb: "get" } };
  if (!htmx.trigger(region, "htmx:beforeSwap", eventInfo)) return;
  for (const name of region.getAttributeNames()) if (!fresh.hasAttribute(name)) region.removeAttribute(name);
  for (const { name, value } of fresh.attributes) region.setAttribute(name, value);
  // htmx gives the focus back by id, which a link may lack.
  const afterSwapCallback = () => {
    if (!link || document.activeElement !== document.body) return;
    region.querySelector(`a[href="${CSS.escape(link)}"]`)?.focus({ preventScroll: true });
  };
  htmx.swap(region, fresh.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 }, { eventInfo, afterSwapCallback });
}

if (findMarker()) {
  const { livePace = "list", liveHidden } = findMarker().dataset;
  located = locate();
  follow({ locate, show, pace: livePace, whileHidden: liveHidden !== undefined, headers: { "HX-Request": "true" } });

  // The page's own request has drawn another state, or has led to another address.
  document.addEventListener("htmx:afterSwap", () => {
    const now = locate();
    if (isDrawing || (now.url === located.url && now.etag === located.etag)) return;
    located = now;
    restart();
  });

  for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(name, ({ target }) => {
      isPressing = name === "pointerdown" && listRegions().some((region) => region.contains(target));
    });
  }
}
