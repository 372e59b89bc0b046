// This module animates the cards across the table after a move, to show where each went.

const DURATION_MS = 520;
const STAGGER_MS = 70;

export function animateFlights(flights) {
  const size = document.querySelector(".market .card")?.offsetWidth;
  if (!size || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  flights.forEach(({ card, start, end }, order) => {
    const ends = [start, end].map((id) => document.getElementById(id)?.getBoundingClientRect());
    if (ends.includes(undefined)) return;
    const [from, to] = ends.map(
      (box) => `${box.x + (box.width - size) / 2}px ${box.y + box.height / 2 - size * 0.7}px`,
    );
    const flyingCard = Object.assign(document.createElement("span"), { className: "card flying" });
    flyingCard.dataset.card = card;
    flyingCard.style.width = `${size}px`;
    document.body.append(flyingCard);
    const path = [
      { translate: from, scale: 1, opacity: 1 },
      { opacity: 1, offset: 0.8 },
      { translate: to, scale: end.startsWith("market") ? 1 : 0.55, opacity: 0 },
    ];
    const timing = { duration: DURATION_MS, delay: order * STAGGER_MS, easing: "ease-in-out", fill: "both" };
    flyingCard.animate(path, timing).onfinish = () => flyingCard.remove();
  });
}
