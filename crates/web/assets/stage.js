// The board and the panel of a view, and what the views that show a game have in common.

import { addressOf, placeOf } from "./address.js";
import { about, ask } from "./api.js";
import { createBoard } from "./board.js";
import { capital, confirmed, opposite } from "./dom.js";
import { nodesOf, wholeLine } from "./sheet.js";

export function createStage(section, handlers) {
  const board = createBoard(section.querySelector(".boards"), handlers);
  const [heading, text] = section.querySelector(".verdicts").children;
  return {
    board,
    say(title, words = "") {
      // A screen reader would speak again what is set again.
      if (heading.textContent !== title) heading.textContent = title;
      if (text.textContent !== words) text.textContent = words;
    },
    // What the server says of the position of `sheet`. Its moves get their names.
    async look(sheet, signal) {
      board.lock();
      const line = wholeLine(sheet);
      const view = await ask(sheet.game, "show", { line, at: sheet.path.length, turned: Boolean(sheet.turned) }, { signal });
      nodesOf(sheet, line.moves).forEach((node, place) => ([node.name, node.side] = view.names[place]));
      return view;
    },
  };
}

// The opening, a pass, and the discs of each side where they are what counts.
export function remarks(view) {
  const { cells, side } = view.scene;
  const discs = (own) => cells.filter((cell) => cell?.side === own && !cell.glyph).length;
  return [
    view.passed && `${capital(opposite(side))} has no move and passes`,
    discs("black") + discs("white") > 0 && `Black ${discs("black")}, White ${discs("white")}`,
    view.opening,
  ].filter(Boolean);
}

export const playersOf = (facts) => `${facts?.black ?? "Black"} – ${facts?.white ?? "White"}`;
export const dateOf = (facts) => facts?.date?.filter(Boolean).map((part) => String(part).padStart(2, "0")).join("-") ?? "";

export function resultOf(game, facts) {
  const by = facts?.margin ? ` by ${Math.abs(facts.margin) / about.games.get(game).points}` : "";
  if (facts?.winner) return `${capital(facts.winner)} won${by}`;
  return facts?.margin === 0 ? "draw" : "";
}

export function describe({ game, facts }) {
  return facts ? [playersOf(facts), facts.event, dateOf(facts), resultOf(game, facts)].filter(Boolean).join(" · ") : "";
}

export async function shareLink(sheet, view) {
  const dialog = document.getElementById("link");
  const { link, position } = dialog.querySelector("form").elements;
  link.value = new URL(addressOf("analyse", placeOf(sheet)), location.href);
  position.value = view.position;
  link.onfocus = position.onfocus = (event) => event.target.select();
  if (await confirmed(dialog)) await navigator.clipboard.writeText(link.value);
}
