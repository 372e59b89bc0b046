// The form shows as many seats as were asked for, among the numbers that the server allows on the chosen map.

const form = document.getElementById("start");
const counts = [...form.elements.count];
// Until the player chooses a number, every start point is taken.
let wanted = Number(form.elements.count.value) || Number.POSITIVE_INFINITY;

function showSeats() {
  const map = form.querySelector("[name=map]:checked");
  if (!map) return;
  const allowed = map.dataset.counts.split(" ").map(Number);
  const count = allowed.findLast((each) => each <= wanted) ?? allowed[0];
  for (const radio of counts) {
    radio.disabled = !allowed.includes(Number(radio.value));
    radio.checked = Number(radio.value) === count;
  }
  form.querySelectorAll(".seats > li").forEach((row, seat) => {
    row.hidden = seat >= count;
    row.querySelector("[name=seats]").disabled = row.hidden;
    const hasTeams = "teams" in map.dataset;
    row.querySelector(".team-name").hidden = !hasTeams;
    if (hasTeams) row.querySelector(".figure").dataset.team = row.dataset.side;
    else delete row.querySelector(".figure").dataset.team;
  });
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "count") wanted = Number(target.value);
  showSeats();
});
form.addEventListener("htmx:afterSwap", showSeats);
// Going back to the page restores its fields after this script has run.
addEventListener("pageshow", showSeats);
showSeats();
