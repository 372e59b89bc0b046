// The cards that the player has picked. Each is a checkbox named `market` or `own`, whose value is its kind.

const boxes = () => [...document.querySelectorAll(".pick input")];

export const picked = () =>
  boxes()
    .filter((box) => box.checked)
    .map(({ id, name, value }) => ({ id, name, value }));

export const asQuery = (picks) => new URLSearchParams(picks.map(({ name, value }) => [name, value]));

/** Pick exactly these cards: each in its old place if it is still there, or else another of its kind. */
export function pick(picks) {
  const all = boxes();
  for (const box of all) box.checked = false;
  const check = (wanted, anywhere) => {
    const box = all.find(
      ({ checked, name, value, id }) =>
        !checked && name === wanted.name && value === wanted.value && (anywhere || id === wanted.id),
    );
    if (box) box.checked = true;
    return box;
  };
  for (const moved of picks.filter((wanted) => !check(wanted, false))) check(moved, true);
  const camel = all.find((box) => box.checked && isMarketCamel(box));
  if (camel) follow(camel);
}

/** The market's camels go together, and with nothing else. */
export function follow(changed) {
  for (const box of boxes()) {
    if (isMarketCamel(box)) box.checked = isMarketCamel(changed) && changed.checked;
    else if (isMarketCamel(changed)) box.checked = false;
  }
}

const isMarketCamel = ({ name, value }) => name === "market" && value === "camel";
