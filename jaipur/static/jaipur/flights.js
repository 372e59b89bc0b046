// Cards that cross the table after a move, to show where each went.

const MILLISECONDS = 520;
const APART_MS = 70;

export function fly(flights) {
  const size = document.querySelector(".market .card")?.offsetWidth;
  if (!size || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  flights.forEach(({ card, start, end }, order) => {
    const ends = [start, end].map((id) => document.getElementById(id)?.getBoundingClientRect());
    if (ends.includes(undefined)) return;
    const [from, to] = ends.map(
      (box) => `${box.x + (box.width - size) / 2}px ${box.y + box.height / 2 - size * 0.7}px`,
    );
    const ghost = Object.assign(document.createElement("span"), { className: "card flying" });
    ghost.dataset.card = card;
    ghost.style.width = `${size}px`;
    document.body.append(ghost);
    const path = [
      { translate: from, scale: 1, opacity: 1 },
      { opacity: 1, offset: 0.8 },
      { translate: to, scale: end.startsWith("market") ? 1 : 0.55, opacity: 0 },
    ];
    const timing = { duration: MILLISECONDS, delay: order * APART_MS, easing: "ease-in-out", fill: "both" };
    ghost.animate(path, timing).onfinish = () => ghost.remove();
  });
}
