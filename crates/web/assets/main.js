// Shows the view that the address names.

import { addressOf, go, readAddress } from "./address.js";
import * as analyse from "./analyse.js";
import { about, learnAbout } from "./api.js";
import { capital, notify, offer } from "./dom.js";
import { acceptFiles } from "./files.js";
import * as games from "./games.js";
import * as pages from "./pages.js";
import * as play from "./play.js";
import * as runs from "./runs.js";
import * as setup from "./setup.js";

// Each has a `section`, and can `enter` at an address and `leave`.
const VIEWS = { play, analyse, setup, games, runs, review: pages, study: pages };
// The tab of a view that has none of its own.
const TABS = { setup: "analyse", review: "analyse", study: "games" };

const select = document.getElementById("game");
const tabs = [...document.querySelectorAll(".top a")];

// Without an address, the page opens at what it was started with.
function firstView() {
  if (about.games.get(select.value).collections.length > 0) return "games";
  // A model is a run too, but is more likely given to be played.
  const isPlayer = (run) => about.games.get(select.value).players.some(({ name }) => name === run && run.endsWith(".kfm"));
  return about.runs.every(isPlayer) ? "play" : "runs";
}

async function route() {
  const address = readAddress();
  if (about.games.has(address.game)) select.value = address.game;
  const game = select.value, name = Object.hasOwn(VIEWS, address.view) ? address.view : firstView();
  if (name !== address.view) history.replaceState(null, "", addressOf(name, { game }));
  const view = VIEWS[name];

  for (const other of Object.values(VIEWS)) {
    other.leave();
    other.section.hidden = other.section !== view.section;
  }
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#${TABS[name] ?? name}` ? "page" : null;
  document.title = `${capital(name)} · kifuforge`;
  scrollTo(0, 0);
  try {
    // A run may have written a model since.
    if (about.runs.length > 0) await learnAbout();
    if (readAddress().view !== name) return;
    await view.enter({ ...address, game, view: name });
  } catch (error) {
    // After a wrong link there is still a board.
    if (error.isWrongLink) location.replace(addressOf(TABS[name] ?? name, { game }));
    throw error;
  }
}

// Whatever fails is told here, and what was merely overtaken is not.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") notify(event.reason?.message ?? String(event.reason), true);
});

learnAbout().then(() => {
  offer(select, [...about.games.keys()].map((name) => [name, capital(name)]));
  select.onchange = () => go(addressOf(TABS[readAddress().view] ?? readAddress().view, { game: select.value }));
  tabs.at(-1).hidden = about.runs.length === 0;
  acceptFiles(() => select.value);
  addEventListener("hashchange", route);
  return route();
});
