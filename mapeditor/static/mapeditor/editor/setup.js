// What the server put in the page: the map, and its own tables of images, names and counts.

export const setup = JSON.parse(document.getElementById("setup").textContent);

export const byId = (id) => document.getElementById(id);
export const say = (sentence, values) => interpolate(sentence, values, true);
