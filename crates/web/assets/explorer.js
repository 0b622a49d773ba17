// The book's moves in a position, and what people played there in the games that are loaded.

import { addressOf, go, placeOf } from "./address.js";
import { about, ask } from "./api.js";
import { count, el } from "./dom.js";
import { lineHere } from "./sheet.js";

// Fills `root` for the position of `sheet`, and calls `onPick` with a move that is tapped.
export async function explore(root, sheet, signal, onPick) {
  const { book, collections } = about.games.get(sheet.game);
  root.hidden = !book && collections.length === 0;
  if (root.hidden) return;
  root.inert = true;
  const moves = await ask(sheet.game, "explore", { line: lineHere(sheet) }, { signal });
  moves.sort((a, b) => b.results[0] - a.results[0] || (b.book?.score ?? 0) - (a.book?.score ?? 0));

  const hasGames = collections.length > 0;
  const headings = ["move", book && "book", ...(hasGames ? ["games", "score", "won, drawn, lost"] : [])].filter(Boolean);
  const row = ({ id, name, book: value, results: [games, ...results] }) => {
    const [wins, draws, losses] = results, decided = wins + draws + losses;
    const bar = el("div", { className: "results", title: results.map(count).join(", ") }, results.map((part) => el("i", { style: `flex: ${part}` })));
    const played = [count(games), decided > 0 && `${Math.round((100 * (wins + draws / 2)) / decided)}%${decided < games ? ` of ${count(decided)}` : ""}`, bar];
    const cells = [...(book ? [value?.text] : []), ...(hasGames ? played : [])];
    return el("tr", {}, el("th", {}, el("button", { onclick: () => onPick(id) }, name)), cells.map((cell) => el("td", {}, cell)));
  };
  const table = el("table", {}, el("thead", {}, el("tr", {}, headings.map((text) => el("th", {}, text)))), el("tbody", {}, moves.map(row)));
  const list = el("button", { onclick: () => go(addressOf("games", { ...placeOf(sheet), through: "yes" })) }, "List the games with this position");
  const isPlayed = moves.some((move) => move.results[0] > 0);
  root.replaceChildren(
    el("h3", {}, hasGames ? "What people played" : "The book"),
    moves.length > 0 ? table : el("p", { className: "note" }, "No move is known here."),
    el("div", { className: "actions" }, isPlayed && list),
  );
  root.inert = false;
}
