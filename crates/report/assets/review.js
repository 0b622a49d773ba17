// Shows the parts of a review that belong to one move. The address says which.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const parts = all("[data-step]");
const links = all("[data-link]");
const last = Number(parts.at(-1).dataset.step);
const mistakes = all(".moves .mistake, .moves .blunder").map((link) => Number(link.dataset.link));
const outlines = document.querySelector("[data-outlines]")?.dataset.outlines.split(",") ?? [];
const footprint = document.createElementNS("http://www.w3.org/2000/svg", "path");
footprint.classList.add("footprint");
let current = 0;

const targets = {
  first: () => 0,
  back: () => Math.max(current - 1, 0),
  forward: () => Math.min(current + 1, last),
  last: () => last,
  mistake: () => mistakes.find((move) => move > current) ?? mistakes[0] ?? current,
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", m: "mistake" };

function show(move) {
  current = move;
  footprint.remove();
  for (const part of parts) part.hidden = Number(part.dataset.step) !== move;
  for (const link of links) link.ariaCurrent = Number(link.dataset.link) === move ? "step" : null;
  for (const button of all("[data-go]")) button.ariaDisabled = targets[button.dataset.go]() === move;
}

function followAddress() {
  show(Math.min(Number(/^#move-(\d+)$/.exec(location.hash)?.[1] ?? 0), last));
}

// Stepping leaves no trail, so that the browser's back button leaves the page.
function go(target) {
  show(targets[target]());
  history.replaceState(null, "", `#move-${current}`);
}

function pointAt(event) {
  const place = event.target.dataset?.place;
  if (place === undefined) return footprint.remove();
  footprint.setAttribute("d", outlines[place]);
  document.querySelector(".stage > :not([hidden]) .board").append(footprint);
}

for (const button of all("[data-go]")) button.addEventListener("click", () => go(button.dataset.go));
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(keys[event.key]);
});
addEventListener("pointerover", pointAt);
addEventListener("focusin", pointAt);
addEventListener("hashchange", followAddress);
followAddress();
