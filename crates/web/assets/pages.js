// The review of a game and the study of a player: the pages of `kifuforge review`, shown in place.

import { addressOf, go, sheetAt, visit } from "./address.js";
import { ask, playerNumber, restarter } from "./api.js";
import { createBoard } from "./board.js";
import { count, download, offer, wire } from "./dom.js";
import { searchOf } from "./games.js";
import { startPuzzles } from "./puzzles.js";
import { startReview } from "./review.js";
import { createSheet, recordOf } from "./sheet.js";
import { setting } from "./store.js";

const STUDIED_GAMES = [10, 30, 100, 300, 1000];

export const section = document.getElementById("page");
const [waiting, content, select] = [".waiting", ".content", "select"].map((it) => section.querySelector(it));
const restart = restarter();
// The last page, with what was asked for it, and a function that gives the sheet of its board.
let page = {}, shownSheet;

export async function enter(address) {
  const { game, view } = address, signal = restart();
  const player = playerNumber(game, setting(`judges/${game}`)?.[0]);
  content.replaceChildren();
  select.hidden = view !== "study";
  allow({ analyse: false, save: false });
  if (view === "study") return study(address, player, signal);

  const sheet = (await sheetAt(address)) ?? createSheet(game), record = recordOf(sheet);
  await load(game, "review", { sheet: record, player }, "Judging every move…", signal);
  startReview(content, (move) => (page.move = move), signal)(page.move ?? 0);
  content.querySelector(".boards").scrollIntoView({ block: "nearest" });
  shownSheet = () => Object.assign(sheet, { path: record.line.moves.slice(0, page.move ?? 0) });
  allow({});
}

export const leave = restart;

async function study(address, player, signal) {
  const { game, name } = address, games = Number(address.games) || 30;
  offer(select, STUDIED_GAMES.map((number) => [number, `the latest ${count(number)} games`]), games);
  select.onchange = () => go(addressOf("study", { ...address, view: null, games: select.value }));
  await load(game, "study", { search: searchOf(address), name, games, player }, `Judging the games of ${name}…`, signal);
  allow({ analyse: false });
  startPuzzles(content, createBoard, ({ start, moves, number }) => {
    shownSheet = () => Object.assign(createSheet(game, { line: { start, moves } }), { path: moves.slice(0, number - 1) });
    allow({});
  });
}

async function load(game, call, details, task, signal) {
  const subject = JSON.stringify([game, call, details]), [text, progress] = waiting.children;
  if (page.subject !== subject) {
    [waiting.hidden, text.textContent, progress.value] = [false, task, 0];
    const asked = ask(game, call, details, { signal, onNews: (done) => (progress.value = done) });
    page = { subject, name: `${call}.html`, html: await asked.finally(() => (waiting.hidden = !signal.aborted)) };
  }
  waiting.hidden = true;
  // The page's own script does not run here, so the callers start it.
  const parsed = new DOMParser().parseFromString(page.html, "text/html").querySelector("main");
  parsed.querySelector("script").remove();
  content.replaceChildren(...parsed.children);
}

const allow = wire(section, {
  back: () => (history.length > 1 ? history.back() : go("#analyse")),
  analyse: () => visit("analyse", shownSheet()),
  save: () => download(page.name, page.html),
});
