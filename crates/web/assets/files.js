// Games in and out: pasting, dropping, opening and saving.

import { addressOf, go, visit } from "./address.js";
import { about, ask, learnAbout } from "./api.js";
import { confirmed, download, notify, offer } from "./dom.js";
import { createSheet, currentNode, recordOf } from "./sheet.js";
import { dateOf } from "./stage.js";
import { keep, remember, setting } from "./store.js";

const limit = () => `${about.uploadBytes / 2 ** 20} MB`;

// A pasted line of no known format is most likely mistyped moves, or a position, of the shown `game`.
async function refuse(game, text, error) {
  if (!text) throw new Error("Paste a game or a position, or choose a file.");
  if (error.message.includes("unknown format") && !text.includes("\n")) {
    const words = text.split(/[\s,]+/), isPosition = words[0].length > 20;
    await ask(game, "show", { line: isPosition ? { start: text, moves: [] } : { moves: words }, at: 0, turned: false }).catch(({ message }) => {
      throw new Error(`As ${isPosition ? "a position" : "moves"} of ${game}: ${message}`);
    });
  }
  throw error;
}

// Shows the game in `content`, or the list of its games. If it has none, the board stays as it is.
async function open(shownGame, content, name) {
  const upload = content instanceof Blob ? content : new Blob([content]);
  if (upload.size > about.uploadBytes) {
    throw new Error(`${name} has more than ${limit()}. Name it after \`kifuforge serve\` instead.`);
  }
  const explain = (error) => (upload === content ? Promise.reject(error) : refuse(shownGame, content.trim(), error));
  const { game, sheet, collection, warnings } = await ask(shownGame, "read", { name }, { upload }).catch(explain);
  // A mistyped line would cut a pasted game short.
  const skipped = warnings.filter((text) => text.startsWith("skipped "));
  if (sheet && upload !== content && skipped.length > 0) throw new Error(skipped.join("\n").replaceAll("skipped ", ""));
  notify(warnings.join("\n"));
  if (!sheet) {
    await learnAbout();
    return go(addressOf("games", { game, collection }));
  }
  // Bare moves are the user's to go on with.
  const isBare = !sheet.facts.black && !sheet.facts.white && !sheet.facts.winner && !sheet.facts.event && !sheet.facts.date;
  const made = createSheet(game, isBare ? { ...sheet, facts: undefined } : sheet);
  keep(made, true);
  visit("analyse", made);
}

export function askToOpen(game) {
  const dialog = document.getElementById("open");
  const [text, file, note, fault] = ["textarea", "input", ".note", ".fault"].map((it) => dialog.querySelector(it));
  note.textContent = `Any record, dataset or archive that kifuforge reads, up to ${limit()}.`;
  [text.value, file.value, fault.textContent] = ["", "", ""];
  // The dialog stays after a fault, so that the text can be mended.
  const attempt = (content, name) => {
    fault.textContent = "";
    return open(game, content, name).then(() => dialog.close(), (error) => (fault.textContent = error.message));
  };
  file.onchange = () => attempt(file.files[0], file.files[0].name).finally(() => (file.value = ""));
  dialog.querySelector("form").onsubmit = (event) => {
    if (event.submitter.value !== "yes") return;
    event.preventDefault();
    attempt(`${text.value}\n`, "the pasted text");
  };
  dialog.showModal();
}

// Lets the user paste or drop on any part of the page. `shownGame` gives the game that is shown.
export function acceptFiles(shownGame) {
  const take = ({ files: [file, other] }, text) => {
    if (other) return notify("Drop one file at a time, or a zip archive of them.", true);
    if (file) return open(shownGame(), file, file.name);
    if (text.trim()) return open(shownGame(), `${text}\n`, "the pasted text");
  };
  const isForField = (event) => event.target.closest?.("input, textarea");
  addEventListener("paste", (event) => isForField(event) || take(event.clipboardData, event.clipboardData.getData("text")));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    document.getElementById("open").close();
    take(event.dataTransfer, event.dataTransfer.getData("text"));
  });
}

export async function save(sheet) {
  const { game } = sheet, { formats } = about.games.get(game);
  const dialog = document.getElementById("save"), [select, line] = dialog.querySelectorAll("select");
  [line.value, line.parentElement.hidden] = ["main", Boolean(currentNode(sheet).isMain)];
  const usual = setting(`format/${game}`) ?? formats.find(({ name }) => ["pgn", "kif"].includes(name))?.name;
  offer(select, formats.map(({ name, extension }) => [name, `${name} (.${extension})`]), usual);
  if (!(await confirmed(dialog))) return;
  const { name, extension } = formats[select.selectedIndex];
  remember(`format/${game}`, name);
  const bytes = await ask(game, "save", { sheet: recordOf(line.value === "main" ? { ...sheet, path: [] } : sheet), format: name });
  download(`${[game, dateOf(sheet.facts)].filter(Boolean).join("-")}.${extension}`, Uint8Array.from(bytes));
}
