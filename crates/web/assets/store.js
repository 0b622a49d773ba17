// What the browser keeps: the user's games for good, and what this tab has open until it is closed.

import { notify } from "./dom.js";

const SHEET = "kifuforge/sheet/";
const SETTING = "kifuforge/setting/";

// Every sheet that this tab has touched, so that two views of one game share it.
const open = new Map();

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    notify("The browser keeps no more, so only the address holds this game. Save it, or delete some under Games.", true);
  }
}

export const setting = (name) => read("localStorage", SETTING + name);
export const remember = (name, value) => write("localStorage", SETTING + name, value);

// Keeps `sheet` for this tab. One that the user has `changed` is kept for good, with the time.
export function keep(sheet, changed = false) {
  open.set(sheet.id, sheet);
  if (changed) {
    sheet.changed = Date.now();
    write("localStorage", SHEET + sheet.id, sheet);
  }
  write("sessionStorage", "kifuforge/shown", sheet);
}

// The sheet with this `id`, as the tab that changed it last has left it.
export function find(id) {
  const stored = read("localStorage", SHEET + id);
  const own = open.get(id) ?? [read("sessionStorage", "kifuforge/shown")].find((shown) => shown?.id === id);
  const newest = stored && (!own || stored.changed > own.changed) ? stored : own;
  if (newest) open.set(id, newest);
  return newest;
}

// The newest first.
export function ownSheets() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SHEET));
  return keys.map((key) => read("localStorage", key)).filter(Boolean).sort((a, b) => b.changed - a.changed);
}

export function forget(id) {
  localStorage.removeItem(SHEET + id);
}
