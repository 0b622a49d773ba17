// Analysing a game: scores on the board, variations, and two models side by side.

import { placeOf, replaceAddress, sheetAt, visit } from "./address.js";
import { about, ask, playerNumber, restarter } from "./api.js";
import { capital, el, offer, wire } from "./dom.js";
import { explore } from "./explorer.js";
import { askToOpen, save } from "./files.js";
import { createLines } from "./lines.js";
import { showMoves } from "./moves.js";
import { askForGame } from "./play.js";
import { add, createSheet, currentNode, lineHere, mainMoves, nodesOf, successor, wholeLine } from "./sheet.js";
import { createStage, describe, remarks, shareLink } from "./stage.js";
import { find, keep, remember, setting } from "./store.js";

const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", m: "return" };

export const section = document.getElementById("analyse");
const stage = createStage(section, { onMove: ({ id }) => move(id) });
const judges = [...section.querySelectorAll(".judges > div")].map((column) => createLines(column, move));
const [restart, restartComparing] = [restarter(), restarter()];
let sheet, view, compared;

export async function enter(address) {
  const { game } = address;
  sheet = (await sheetAt(address)) ?? find(setting(`analysing/${game}`)) ?? createSheet(game);
  const names = about.games.get(game).players.filter((player) => player.judges).map(({ name }) => [name, name]);
  const [first, second] = setting(`judges/${game}`) ?? [];
  offer(judges[0].select, [...names, ["", "no scores"]], first);
  offer(judges[1].select, [["", "compare with…"], ...names], second);
  section.classList.toggle("commented", [sheet.root, ...nodesOf(sheet, mainMoves(sheet))].some((node) => node.comments));
  compared = null;
  await refresh();
}

export function leave() {
  restart();
  restartComparing();
}

function move(id) {
  add(sheet, id);
  return refresh(true);
}

function goTo(path) {
  sheet.path = path;
  return refresh();
}

async function refresh(changed = false) {
  const signal = restart();
  keep(sheet, changed);
  remember(`analysing/${sheet.game}`, sheet.id);
  replaceAddress("analyse", { ...placeOf(sheet), id: sheet.id });
  for (const judge of judges) judge.clear();
  const node = currentNode(sheet), hasMoves = sheet.path.length > 0;
  const hasMore = wholeLine(sheet).moves.length > sheet.path.length;
  allow({
    first: hasMoves,
    back: hasMoves,
    forward: node.children.length > 0,
    last: hasMore,
    return: !node.isMain,
    review: hasMoves || hasMore,
    setup: about.games.get(sheet.game).pieces.length > 0,
  });

  view = await stage.look(sheet, signal);
  stage.board.show(view.scene);
  const last = hasMoves ? `${sheet.path.length}. ${node.name}${node.isMain ? "" : ", a variation"} · ` : "";
  stage.say(last + (view.ending ?? `${capital(view.scene.side)} to move`), remarks(view).join(" · "));
  section.querySelector(".comments").replaceChildren(...(node.comments ?? []).map((text) => el("blockquote", {}, text)));
  section.querySelector(".about").textContent = describe(sheet) || (sheet.root.children.length > 0 ? "" : "Make a move, or paste or drop a game anywhere on this page.");
  showMoves(section.querySelector(".moves"), sheet, goTo);
  search(signal);
  explore(section.querySelector(".explorer"), sheet, signal, move);
  compare();
}

function search(signal) {
  section.querySelector(".judges").classList.toggle("two", Boolean(judges[1].select.value));
  if (view.ending || document.hidden) return;
  const rankings = [[], []];
  judges.forEach((judge, place) => {
    judge.search(sheet.game, lineHere(sheet), view.scene.side, signal, (scores) => {
      rankings[place] = scores;
      stage.board.score(...rankings);
    });
  });
}

// Looks for disagreements again only if the models or the game have changed.
async function compare() {
  const root = section.querySelector(".compared-games"), [, note, list] = root.children;
  const names = judges.map((judge) => judge.select.value), { game } = sheet;
  const line = { start: sheet.start, moves: mainMoves(sheet) }, subject = JSON.stringify([names, line]);
  if (subject === compared) return;
  const signal = restartComparing();
  [compared, root.hidden] = [subject, !names.every(Boolean)];
  if (root.hidden) return;

  list.replaceChildren();
  const onNews = (done) => note.replaceChildren(el("progress", { value: done }));
  const found = await ask(game, "compare", { line, players: names.map((name) => playerNumber(game, name)) }, { signal, onNews });
  note.textContent = found.length > 0
    ? `Each model's move, and how many ${about.games.get(game).unit} better it finds that than the other's. The first model is on the left.`
    : "They agree on every move that matters.";
  const entry = ({ at, names: moves, losses }) => {
    const views = moves.map((name, place) => el("span", {}, `${name} by ${losses[place].toFixed(1)}`));
    return el("li", {}, el("button", { onclick: () => goTo(line.moves.slice(0, at)) }, el("b", {}, `move ${at + 1}`), views));
  };
  list.replaceChildren(...found.map(entry));
}

const allow = wire(section, {
  first: () => goTo([]),
  back: () => goTo(sheet.path.slice(0, -1)),
  forward: () => goTo([...sheet.path, (successor(currentNode(sheet)) ?? currentNode(sheet).children[0]).move]),
  last: () => goTo(wholeLine(sheet).moves),
  return: () => goTo(nodesOf(sheet).filter((node) => node.isMain).map((node) => node.move)),
  turn() {
    sheet.turned = !sheet.turned;
    return refresh();
  },
  open: () => askToOpen(sheet.game),
  setup: () => visit("setup", sheet),
  play: () => askForGame(sheet, "here"),
  review: () => visit("review", sheet),
  save: () => save(sheet),
  link: () => shareLink(sheet, view),
});

for (const { select } of judges) {
  select.onchange = () => {
    remember(`judges/${sheet.game}`, judges.map((judge) => judge.select.value));
    return refresh();
  };
}

addEventListener("keydown", (event) => {
  if (section.hidden || !Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest?.("select, dialog")) return;
  event.preventDefault();
  section.querySelector(`[data-do=${KEYS[event.key]}]`).click();
});

// A tab that nobody looks at does not search.
document.addEventListener("visibilitychange", () => {
  if (section.hidden || !sheet) return;
  if (document.hidden) restart();
  else refresh();
});
