// Setting a position up, piece by piece.

import { sheetAt, visit } from "./address.js";
import { about, ask, restarter } from "./api.js";
import { el, wire } from "./dom.js";
import { askForGame } from "./play.js";
import { createSheet } from "./sheet.js";
import { createStage } from "./stage.js";

export const section = document.getElementById("setup");
const stage = createStage(section, { onTap: tap });
const [palette, toMove] = [section.querySelector(".palette"), section.querySelector("select")];
const restart = restarter();
let game, pieces, chosen, position;

const isSame = (one, other) => one?.side === other.side && one.glyph === other.glyph;

export async function enter(address) {
  ({ game } = address);
  const { pieces: set, promoted, hands } = about.games.get(game);
  const choose = (piece) => {
    chosen = piece;
    set.forEach((other, place) => (palette.children[place].ariaPressed = other === piece));
  };
  const button = (piece) => {
    const className = `${piece.side}${piece.glyph && promoted.includes(piece.glyph) ? " promoted" : ""}`;
    const ariaLabel = [piece.side, piece.glyph].filter(Boolean).join(" ");
    return el("button", { ariaLabel, onclick: () => choose(piece) }, el("i", { className }, piece.glyph));
  };
  palette.replaceChildren(...set.map(button));
  choose(set[0]);
  section.querySelector("[data-do=give]").hidden = !hands;
  await copy((await sheetAt(address)) ?? createSheet(game));
}

export const leave = restart;

async function copy(sheet) {
  const { cells, hands, side } = (await stage.look(sheet, restart())).scene;
  [pieces, toMove.value] = [{ cells, hands }, side];
  await refresh();
}

function tap(place) {
  if (typeof place === "number") pieces.cells[place] = isSame(pieces.cells[place], chosen) ? null : chosen;
  else hold(place, -1);
  return refresh();
}

function hold(piece, more) {
  const held = pieces.hands.find(([own]) => isSame(own, piece));
  if (held) held[1] += more;
  else pieces.hands.push([piece, more]);
  pieces.hands = pieces.hands.filter(([, count]) => count > 0);
}

async function refresh() {
  const drawn = await ask(game, "arrange", { pieces: { ...pieces, side: toMove.value } }, { signal: restart() });
  ({ position } = drawn);
  stage.board.show(drawn.scene);
  stage.say("Set up a position", drawn.fault ?? "Pick a piece and tap a square. A second tap takes it off.");
  section.querySelector(".verdicts p").className = drawn.fault ? "fault" : "";
  allow({ analyse: Boolean(position), play: Boolean(position) });
}

const finished = () => createSheet(game, { line: { start: position } });

toMove.onchange = refresh;
const allow = wire(section, {
  analyse: () => visit("analyse", finished()),
  play: () => askForGame(finished(), "here"),
  clear() {
    pieces = { cells: pieces.cells.map(() => null), hands: [] };
    return refresh();
  },
  reset: () => copy(createSheet(game)),
  give() {
    hold(chosen, 1);
    return refresh();
  },
});
