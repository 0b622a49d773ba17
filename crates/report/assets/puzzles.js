// Lets a player try the worst mistakes of a study again.

// Starts the puzzles under `root`, if it has any, and tells `onShow` of each that is opened.
export function startPuzzles(root, createBoard, onShow) {
  const layout = root.querySelector(".puzzles");
  if (!layout) return;
  const { unit, mistake } = layout.dataset;
  const entries = [...layout.querySelectorAll("[data-puzzle]")];
  const [heading, text] = layout.querySelector(".verdicts").children;
  const board = createBoard(layout.querySelector(".boards"), { onMove: judge });
  let entry, puzzle;

  const nameOf = (id) => puzzle.scene.moves.find((move) => move.id === id).name;
  const played = () => puzzle.moves[puzzle.number - 1];
  const inTheGame = () => `In the game, ${nameOf(played())} lost ${puzzle.loss.toFixed(1)} ${unit}.`;

  function say(title, words) {
    heading.textContent = title;
    text.textContent = words;
  }

  function open(next) {
    entry = next;
    puzzle = JSON.parse(entry.dataset.puzzle);
    for (const other of entries) other.ariaCurrent = other === entry ? "true" : null;
    board.show(puzzle.scene);
    const side = puzzle.scene.side === "black" ? "Black" : "White";
    say(`Puzzle ${entries.indexOf(entry) + 1} of ${entries.length}: ${side} to move`, "Find the best move.");
    onShow?.(puzzle);
  }

  function judge(move) {
    const loss = puzzle.losses[puzzle.scores.findIndex((scored) => scored.id === move.id)];
    board.show(puzzle.scene);
    if (loss >= mistake / 2) {
      const again = move.id === played() ? "That is the move of the game. " : "";
      return say(`${move.name} loses ${loss.toFixed(1)} ${unit}`, `${again}Try another.`);
    }
    entry.classList.add("solved");
    reveal(loss < 0.05 ? `${move.name} is right` : `${move.name} is good too`);
  }

  function reveal(title) {
    board.show(puzzle.scene);
    board.score(puzzle.scores);
    board.pointAt(puzzle.scores[0].id);
    say(title, `${inTheGame()} The best line is ${puzzle.line.join(" ")}.`);
  }

  for (const one of entries) {
    one.onclick = () => {
      open(one);
      layout.querySelector(".boards").scrollIntoView({ block: "nearest" });
    };
  }
  layout.querySelector("[data-do=answer]").onclick = () => reveal(`The best move is ${puzzle.line[0]}`);
  layout.querySelector("[data-do=next]").onclick = () => open(entries[(entries.indexOf(entry) + 1) % entries.length]);
  open(entries[0]);
}
