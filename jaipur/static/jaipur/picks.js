// This module tracks the picked cards. Each is a checkbox named `market` or `own`, whose value is its kind.

const listCheckboxes = () => [...document.querySelectorAll(".pick input")];

export const getPicks = () =>
  listCheckboxes()
    .filter((box) => box.checked)
    .map(({ id, name, value }) => ({ id, name, value }));

export const toQuery = (picks) => new URLSearchParams(picks.map(({ name, value }) => [name, value]));

/** Pick exactly these cards: each in its old place if it is still there, or else another of its kind. */
export function setPicks(picks) {
  const all = listCheckboxes();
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
  if (camel) groupMarketCamels(camel);
}

/** Keep the market's camels picked all together, and with nothing else. */
export function groupMarketCamels(changed) {
  for (const box of listCheckboxes()) {
    if (isMarketCamel(box)) box.checked = isMarketCamel(changed) && changed.checked;
    else if (isMarketCamel(changed)) box.checked = false;
  }
}

const isMarketCamel = ({ name, value }) => name === "market" && value === "camel";
