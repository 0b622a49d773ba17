// Follows the curves of trainings and matches.

import { about, ask, pause, restarter } from "./api.js";

const INTERVAL = 1000;

export const section = document.getElementById("runs");
const restart = restarter();

export async function enter({ game }) {
  const signal = restart(), content = section.querySelector(".content");
  section.querySelector("h1").textContent = about.runs.join(", ");
  for (let shown; ; await pause(INTERVAL, signal)) {
    if (document.hidden && shown) continue;
    const html = await ask(game, "watch", {}, { signal });
    if (html === shown) continue;
    const wereOpen = [...content.querySelectorAll("details")].map((details) => details.open);
    content.innerHTML = shown = html;
    content.querySelectorAll("details").forEach((details, place) => (details.open = wereOpen[place]));
  }
}

export const leave = restart;
