// The server plays the timed turns. These controls set its timer, and show what anybody has set.

const [timer, pace] = ["timer", "pace"].map((id) => document.getElementById(id));
const readSetting = () => document.getElementById("scoreboard")?.dataset.everySeconds ?? "";
const isRunning = () => timer.getAttribute("aria-pressed") === "true";
let shownSetting = readSetting();

/** The controls are not redrawn with the scoreboard, since each turn would close the list of paces. */
function showSetting(seconds) {
  shownSetting = seconds;
  timer.setAttribute("aria-pressed", Boolean(seconds));
  if (!seconds) return;
  if (![...pace.options].some(({ value }) => value === seconds)) {
    const longer = [...pace.options].find(({ value }) => Number(value) > seconds);
    pace.add(new Option(`${seconds} s`, seconds), longer);
  }
  pace.value = seconds;
}

timer.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isRunning()) detail.formData.set("seconds", pace.value);
});

pace.addEventListener("change", () => isRunning() && htmx.trigger(pace, "chosen"));

for (const control of [timer, pace]) {
  control.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return showSetting(shownSetting);
    const [sent, chosen] = [detail.requestConfig.formData.get("seconds") ?? "", pace.value];
    showSetting(sent);
    // A pace that was chosen while this request was on its way has not been sent.
    if (sent && chosen !== sent) {
      pace.value = chosen;
      setTimeout(() => htmx.trigger(pace, "chosen"));
    }
  });
}

document.addEventListener("htmx:afterSwap", () => {
  if (readSetting() !== shownSetting && !(timer.ariaBusy || pace.ariaBusy)) showSetting(readSetting());
});

// A browser may restore the pace that was chosen before a reload.
addEventListener("pageshow", () => showSetting(readSetting()));
