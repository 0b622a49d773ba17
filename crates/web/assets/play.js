// Playing a game against the computer.

import { replaceAddress, placeOf, sheetAt, visit } from "./address.js";
import { about, ask, pause, playerNumber, restarter } from "./api.js";
import { capital, confirmed, notify, offer, opposite, wire } from "./dom.js";
import { save } from "./files.js";
import { showMoves } from "./moves.js";
import { add, createSheet, lineHere, mainMoves, nodesOf, takeBack } from "./sheet.js";
import { createStage, describe, remarks, shareLink } from "./stage.js";
import { find, keep, remember, setting } from "./store.js";

// A reply that came sooner would hide the player's own move.
const LEAST_THINKING = 350;

export const section = document.getElementById("play");
const stage = createStage(section, { onMove: ({ id }) => move(id) });
const restart = restarter();
let sheet, view, signal;

// Who plays, as the user last chose it.
function usualSeats(game) {
  return { side: "black", level: 1, ...setting(`seats/${game}`) };
}

// A game that goes on from `line`, of which the first `dealt` moves cannot be taken back.
function begin(game, line, seats, dealt = line.moves.length) {
  const { players, levels, hands } = about.games.get(game);
  const player = players[playerNumber(game, seats.player)].name;
  const level = levels[seats.level] ? Number(seats.level) : 1, side = seats.side === "white" ? "white" : "black";
  const today = new Date(), date = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  const facts = { [side]: "You", [opposite(side)]: `${player}, level ${level + 1}`, date, dealt: [...Array(dealt).keys()] };
  return { ...createSheet(game, { line, facts }), play: { side, player, level, dealt }, turned: hands && side === "white" };
}

// Asks for the next game, which may start `from` the position of `shown`.
export async function askForGame(shown, from = "start") {
  const { game } = shown, { players, levels, pieces } = about.games.get(game), usual = usualSeats(game);
  const dialog = document.getElementById("new-game"), fields = dialog.querySelector("form").elements;
  offer(fields.player, players.map(({ name }) => [name, name]), usual.player);
  offer(fields.level, [...levels.entries()], usual.level);
  [fields.side.value, fields.from.value] = [usual.side, from];
  fields.from.querySelector("[value=setup]").hidden = pieces.length === 0;
  if (!(await confirmed(dialog))) return;

  const seats = { player: fields.player.value, level: Number(fields.level.value), side: fields.side.value };
  remember(`seats/${game}`, seats);
  if (fields.from.value === "setup") return visit("setup", shown);
  const lines = {
    start: () => ({ moves: [] }),
    opening: () => ask(game, "opening", { luck: Math.random() }),
    here: () => lineHere(shown),
  };
  visit("play", begin(game, await lines[fields.from.value](), seats));
}

export async function enter(address) {
  const { game } = address, linked = await sheetAt(address);
  sheet = linked ?? find(setting(`playing/${game}`));
  // The address holds all of a game, for a browser that has not kept it.
  if (!sheet?.play) sheet = begin(game, linked ? lineHere(linked) : { moves: [] }, { ...usualSeats(game), ...address }, 0);
  sheet.path = mainMoves(sheet);
  await refresh();
}

export const leave = restart;

function move(id) {
  add(sheet, id, true);
  notify("");
  return refresh(true);
}

const hasResigned = () => Boolean(sheet.facts.winner);
const isOver = () => hasResigned() || Boolean(view.ending);

// The moves that stay if the player's last one is taken back, or -1 if there is none.
function beforeOwnMove() {
  return nodesOf(sheet).findLastIndex((node, place) => place >= sheet.play.dealt && node.side === sheet.play.side);
}

async function refresh(changed = false) {
  signal = restart();
  const { side, player, level } = sheet.play;
  keep(sheet, changed);
  remember(`playing/${sheet.game}`, sheet.id);
  if (changed) remember(`analysing/${sheet.game}`, sheet.id);
  replaceAddress("play", { ...placeOf(sheet), side, player, level, id: sheet.id });

  view = await stage.look(sheet, signal);
  const isOwnTurn = !isOver() && view.scene.side === side;
  stage.board.show(view.scene, !isOwnTurn);
  stage.say(heading(isOwnTurn), [lastMove(), ...remarks(view)].filter(Boolean).join(" · "));
  section.querySelector(".about").textContent = describe(sheet);
  showMoves(section.querySelector(".moves"), sheet, (path) => visit("analyse", Object.assign(sheet, { path })), false);
  allow({ undo: hasResigned() || beforeOwnMove() >= 0, hint: isOwnTurn, resign: !isOver(), review: sheet.path.length > 0 });
  if (!isOver() && !isOwnTurn) reply(signal);
}

function heading(isOwnTurn) {
  if (hasResigned()) return `${capital(opposite(sheet.facts.winner))} has resigned.`;
  return view.ending ?? (isOwnTurn ? `Your move, as ${capital(sheet.play.side)}` : "Thinking…");
}

function lastMove() {
  const last = nodesOf(sheet).at(-1);
  return last && `${capital(last.side)} played ${last.name}`;
}

async function reply(signal) {
  const { game, play } = sheet;
  const details = { line: lineHere(sheet), player: playerNumber(game, play.player), level: play.level, luck: Math.random() };
  const [id] = await Promise.all([ask(game, "move", details, { signal }), pause(LEAST_THINKING, signal)]);
  if (id) add(sheet, id, true);
  else sheet.facts.winner = play.side;
  await refresh(true);
}

const allow = wire(section, {
  undo() {
    // The player's own resignation is taken back by itself.
    if (sheet.facts.winner !== opposite(sheet.play.side) && beforeOwnMove() >= 0) takeBack(sheet, beforeOwnMove());
    sheet.facts.winner = null;
    return refresh(true);
  },
  async hint() {
    const { game } = sheet, details = { line: lineHere(sheet), player: playerNumber(game), hint: true };
    const onNews = ({ scores: [best], lines: [line] }) => {
      stage.board.pointAt(best.id);
      stage.say(heading(true), `Try ${line[0]}, which scores ${best.text}.`);
    };
    onNews(await ask(game, "analyse", details, { signal: (signal = restart()), onNews }));
  },
  resign() {
    sheet.facts.winner = opposite(sheet.play.side);
    return refresh(true);
  },
  turn() {
    sheet.turned = !sheet.turned;
    return refresh();
  },
  new: () => askForGame(sheet),
  review: () => visit("review", sheet),
  analyse: () => visit("analyse", sheet),
  save: () => save(sheet),
  link: () => shareLink(sheet, view),
});
