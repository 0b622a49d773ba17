// The scores and best lines of one model, as its search deepens.

import { about, ask, playerNumber } from "./api.js";
import { capital, el } from "./dom.js";

// A column of the analysis. It calls `onPick` with a move whose line is tapped.
export function createLines(column, onPick) {
  const [select, note, list] = column.children;

  // The rows stay, and only their texts change, so that a tap is not lost to a deeper search.
  function fill({ scores, lines }) {
    while (list.children.length > scores.length) list.lastChild.remove();
    while (list.children.length < scores.length) {
      list.append(el("li", {}, el("button", { tabIndex: list.children.length < 5 ? 0 : -1 }, el("b"), el("span"), el("small"))));
    }
    scores.forEach(({ id, text, exact }, place) => {
      const button = list.children[place].firstChild, [score, first, rest] = button.children;
      button.onclick = () => onPick(id);
      Object.assign(score, { textContent: text, className: exact ? "exact" : "" });
      [first.textContent, rest.textContent] = [lines[place][0], lines[place].slice(1).join(" ")];
    });
  }

  function clear() {
    for (const button of list.querySelectorAll("button")) {
      button.onclick = null;
      for (const part of button.children) part.textContent = "";
    }
    note.textContent = "";
  }

  return {
    select,
    clear,
    // Searches the end of `line`, and gives `onScores` each new ranking of its moves.
    async search(game, line, side, signal, onScores) {
      if (!select.value) return;
      const onNews = (analysis) => {
        const basis = analysis.exact ? "Exact, with perfect play" : `Depth ${analysis.depth}`;
        note.textContent = `${basis} · ${about.games.get(game).unit} for ${capital(side)}`;
        fill(analysis);
        onScores(analysis.scores);
      };
      onNews(await ask(game, "analyse", { line, player: playerNumber(game, select.value), hint: false }, { signal, onNews }));
    },
  };
}
