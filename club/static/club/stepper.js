// The buttons and arrow keys of a replay move its slider, and the page answers the slider's `input`.

const slider = document.querySelector("#stepper input");

function stepBy(count) {
  slider.stepUp(count);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const button of document.querySelectorAll("[data-by]")) {
  button.addEventListener("click", () => stepBy(Number(button.dataset.by)));
}

document.addEventListener("keydown", ({ key, target, altKey, metaKey, defaultPrevented }) => {
  const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (count && !target.matches("input") && !altKey && !metaKey && !defaultPrevented) stepBy(count);
});
