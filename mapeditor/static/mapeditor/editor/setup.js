// The server puts `setup` in the page. It holds the map, and the server's tables of images, names and counts.

export const setup = JSON.parse(document.getElementById("setup").textContent);

export const byId = (id) => document.getElementById(id);
export const fillIn = (sentence, values) => interpolate(sentence, values, true);
