// Leading a player to a game that they were waiting for: a `data-awaited` key comes back as a link's `data-lead`.

const awaited = new Set();
const findSwitch = () => document.getElementById("lead-me");
const choiceKey = `lead-me:${location.pathname}`;

function lead() {
  for (const { dataset } of document.querySelectorAll("[data-awaited]")) awaited.add(dataset.awaited);
  const choice = findSwitch();
  if (choice) choice.checked = sessionStorage.getItem(choiceKey) !== "no";
  const link = [...document.querySelectorAll("a[data-lead]")].find(({ dataset }) => awaited.delete(dataset.lead));
  if (link && choice?.checked !== false) location.assign(link.href);
}

document.addEventListener("change", ({ target }) => {
  if (target === findSwitch()) sessionStorage.setItem(choiceKey, target.checked ? "yes" : "no");
});
document.addEventListener("awaited", ({ detail }) => {
  awaited.add(detail.value);
  lead();
});

document.addEventListener("htmx:afterSwap", lead);
lead();
