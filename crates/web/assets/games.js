// The list of a collection's games, and of the user's own.

import { addressOf, go, replaceAddress, visit } from "./address.js";
import { about, ask, restarter } from "./api.js";
import { count, counted, el, offer, refill, wire } from "./dom.js";
import { askToOpen } from "./files.js";
import { createSheet, mainMoves } from "./sheet.js";
import { dateOf, playersOf, resultOf } from "./stage.js";
import { find, forget, ownSheets } from "./store.js";

export const section = document.getElementById("games");
const part = (selector) => section.querySelector(selector);
const [select, field, list, more] = ["select", "input", ".list", "[data-do=more]"].map(part);
const restart = restarter();
// The search, as the address has it.
let search;

// The same, as the server takes it.
export function searchOf({ collection, words, through, start, moves }) {
  const line = { start, moves: (moves ?? "").split(" ").filter(Boolean) };
  return { collection: Number(collection), words: words ?? "", through: through ? line : null };
}

export async function enter({ game, collection, words, through, start, moves }) {
  const { collections } = about.games.get(game);
  offer(select, collections.map(({ number, name }) => [String(number), name]), collection);
  [part(".collection").hidden, part(".empty").hidden] = [collections.length === 0, collections.length > 0];
  [field.value, part(".own").open] = [words ?? "", collections.length === 0];
  search = { game, through, start, moves };
  showOwn();
  if (collections.length > 0) await refresh();
}

export const leave = restart;

function row(game, facts, remark, onclick, number) {
  const title = number && !facts.black && !facts.white ? `Game ${count(number)}` : playersOf(facts);
  const cells = [dateOf(facts), title, resultOf(game, facts), remark, facts?.event];
  return el("button", { className: "game", onclick }, cells.map((text, place) => el(place === 1 ? "b" : "span", {}, text)));
}

async function refresh(skip = 0) {
  Object.assign(search, { collection: select.value, words: field.value });
  replaceAddress("games", search);
  const { game } = search, asked = searchOf(search);
  const { found, games, players } = await ask(game, "games", { search: asked, skip }, { signal: restart() });

  const open = async (number) => {
    const sheet = createSheet(game, await ask(game, "game", { collection: asked.collection, number }));
    visit("analyse", Object.assign(sheet, { path: sheet.path.slice(0, asked.through?.moves.length ?? 0) }));
  };
  const rows = games.map(({ number, facts, opening }) => el("li", {}, row(game, facts, opening, () => open(number), number + 1)));
  if (skip === 0) list.replaceChildren();
  list.append(...rows);
  if (skip > 0) rows[0]?.firstChild.focus();
  more.hidden = list.children.length >= found;

  const everywhere = el("button", { onclick: () => go(addressOf("games", { game, collection: select.value, words: field.value })) }, "Any position");
  part(".found").replaceChildren(counted(found, "game"), ...(search.through ? [" with the position that you analysed", everywhere] : []));
  const study = ([name, own]) => el("button", { onclick: () => go(addressOf("study", { ...search, name })) }, `${name} `, el("small", {}, count(own)));
  part(".players").replaceChildren(players.length > 0 ? "Study a player:" : "", ...players.map(study));
}

function showOwn() {
  const sheets = ownSheets().filter((sheet) => sheet.game === search.game);
  const entry = (sheet) => {
    const { id, game, play } = sheet, day = new Date(sheet.changed);
    const facts = { date: [day.getFullYear(), day.getMonth() + 1, day.getDate()], ...sheet.facts };
    const remove = () => {
      if (confirm(`Delete ${playersOf(facts)}?`)) forget(id);
      showOwn();
    };
    const moves = counted(mainMoves(sheet).length, "move");
    return el("li", {}, row(game, facts, moves, () => visit(play ? "play" : "analyse", find(id))), el("button", { ariaLabel: "Delete", onclick: remove }, "✕"));
  };
  part(".own").hidden = sheets.length === 0;
  refill(part(".own .list"), sheets.map(entry));
}

select.onchange = field.oninput = () => refresh();
wire(section, {
  more: () => refresh(list.children.length),
  open: () => askToOpen(search.game),
  choose: () => askToOpen(search.game),
});
