// The page's address says what is shown: `#analyse?game=othello&moves=f5+d6`.

import { ask } from "./api.js";
import { createSheet } from "./sheet.js";
import { find, keep } from "./store.js";

export function readAddress() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view, ...Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(view, details) {
  const given = Object.entries(details).filter(([, value]) => value || value === 0);
  return `#${view}?${new URLSearchParams(given)}`;
}

// What a link needs to show the position of `sheet` in any browser.
export const placeOf = (sheet) => ({ game: sheet.game, start: sheet.start, moves: sheet.path.join(" ") });

// Goes to `view`, with the tree of `sheet` if this browser has it.
export function visit(view, sheet) {
  keep(sheet);
  go(addressOf(view, { ...placeOf(sheet), id: sheet.id }));
}

export function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

let timer;

// Changes the address without a step in the history. Browsers refuse that many times a second.
export function replaceAddress(view, details) {
  const write = () => readAddress().view === view && history.replaceState(null, "", addressOf(view, details));
  const isBusy = timer !== undefined;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    if (isBusy) write();
  }, 100);
  if (!isBusy) write();
}

addEventListener("hashchange", () => {
  clearTimeout(timer);
  timer = undefined;
});

// The sheet that `address` names, if it names one. A link's moves are checked first.
export async function sheetAt({ game, id, start, moves }) {
  const known = id && find(id);
  if (known?.game === game) return known;
  if (!start && !moves) return undefined;
  const line = { start, moves: (moves ?? "").split(/[ ,]+/).filter(Boolean) };
  const checked = await ask(game, "show", { line, at: 0, turned: false }).catch((error) => {
    throw Object.assign(new Error(`The link cannot be shown: ${error.message}`), { isWrongLink: true });
  });
  return createSheet(game, { line: checked.line });
}
