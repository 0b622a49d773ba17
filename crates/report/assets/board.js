// Lets a person pick a move on a drawn position, by pointer or by keys, and shows scores on it.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Where a move is picked up: a cell, a piece in hand, or nowhere if one tap makes it.
const sourceOf = (move) => move.from ?? move.held;

// A board in `root`. It calls `onMove` with a legal move, or else `onTap` with any cell or held piece.
export function createBoard(root, { onMove, onTap }) {
  let scene, moves = [], selected = null, cursor = 0, shown = null;
  let scores = [];
  // The button of each cell by its number, and of each piece in the mover's hand by its glyph.
  const buttons = new Map();

  function draw() {
    const hadFocus = root.contains(document.activeElement);
    root.innerHTML = scene.html;
    buttons.clear();
    root.querySelector(".frame").append(cells());
    for (const piece of root.querySelectorAll(".hand b")) {
      const { glyph } = piece.dataset, { side } = piece.parentElement.dataset;
      if (!onTap && side !== scene.side) continue;
      const button = make("button", { onclick: () => (onTap ? onTap({ side, glyph }) : tap(glyph)) });
      piece.replaceWith(button);
      button.append(piece);
      buttons.set(glyph, button);
    }
    moveCursor(Math.min(cursor, scene.cells.length - 1), hadFocus);
  }

  function cells() {
    const [width, height] = [scene.columns.length, scene.rows.length];
    const grid = make("div", { className: "cells", role: "group", ariaLabel: "The board. Use the arrow keys and Enter" });
    const box = root.querySelector(".board").viewBox.baseVal, cloth = root.querySelector(".cloth");
    const share = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(grid.style, {
      left: share(-box.x, box.width),
      top: share(-box.y, box.height),
      width: share(cloth.width.baseVal.value, box.width),
      height: share(cloth.height.baseVal.value, box.height),
      gridTemplateColumns: `repeat(${width}, minmax(0, 1fr))`,
    });
    for (const cell of scene.cells.keys()) {
      const button = make("button", { tabIndex: -1, onclick: () => (onTap ? onTap(cell) : tap(cell)) });
      button.dataset.cell = scene.columns[cell % width] + scene.rows[Math.floor(cell / width)];
      buttons.set(cell, button);
      if (scene.turned) grid.prepend(button);
      else grid.append(button);
    }
    // A pointer leaves the focus alone, so that the arrow keys still step through the game.
    grid.onmousedown = (event) => event.preventDefault();
    grid.onkeydown = (event) => {
      if (!Object.hasOwn(STEPS, event.key) || event.altKey) return;
      const [across, down] = STEPS[event.key].map((step) => (scene.turned ? -step : step));
      const within = (place, size) => Math.min(Math.max(place, 0), size - 1);
      moveCursor(within(Math.floor(cursor / width) + down, height) * width + within((cursor % width) + across, width), true);
      event.preventDefault();
      event.stopPropagation();
    };
    return grid;
  }

  function moveCursor(cell, takesFocus) {
    if (buttons.has(cursor)) buttons.get(cursor).tabIndex = -1;
    cursor = cell;
    buttons.get(cell).tabIndex = 0;
    if (takesFocus) buttons.get(cell).focus({ preventScroll: true });
  }

  const endingAt = (place) => moves.filter((move) => move.to === place && sourceOf(move) === selected);
  const startingAt = (place) => moves.filter((move) => sourceOf(move) === place);

  function tap(place) {
    const ending = endingAt(place);
    if (ending.length === 1) return pick(ending[0]);
    if (ending.length > 1) return offer(ending);
    selected = place !== selected && startingAt(place).length > 0 ? place : null;
    // From the hand, the keys go on at the board.
    if (typeof selected === "string" && buttons.get(place).matches(":focus-visible")) moveCursor(cursor, true);
    decorate();
  }

  function pick(move) {
    lock();
    onMove(move);
  }

  // Asks which of some moves between the same cells is meant: with promotion or without.
  function offer(choices) {
    const byKeys = root.contains(document.activeElement);
    const panel = make("div", { className: "choice", role: "dialog", ariaLabel: "Promote?" });
    for (const move of choices) {
      panel.append(make("button", { onclick: () => pick(move) }, make("b", {}, move.becomes), move.name));
    }
    panel.onclick = () => {
      panel.remove();
      moveCursor(cursor, byKeys);
    };
    root.querySelector(".frame").append(panel);
    panel.firstChild.focus({ preventScroll: true });
  }

  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    root.querySelector(".choice")?.click();
    selected = null;
    decorate();
  });

  // Each button shows the best score among the moves that a tap on it begins or ends.
  function decorate() {
    for (const [place, button] of buttons) {
      const ending = endingAt(place), starting = startingAt(place);
      const own = new Set((ending.length > 0 || selected !== null ? ending : starting).map((move) => move.id));
      const [first, second] = scores.map((ranked) => ranked.find((scored) => own.has(scored.id)));
      const classes = {
        target: ending.length > 0,
        movable: starting.length > 0 || Boolean(onTap),
        selected: place === selected,
        shown: shown !== null && [sourceOf(shown), shown.to].includes(place),
        best: first !== undefined && first.score === scores[0][0].score,
        exact: first?.exact === true,
      };
      button.className = Object.keys(classes).filter((name) => classes[name]).join(" ");
      const piece = button.querySelector("b");
      const texts = [first && make("span", {}, first.text), second && !piece && make("small", { className: second.score === scores[1][0].score ? "best" : "" }, second.text)];
      button.replaceChildren(...[piece, ...texts].filter(Boolean));
      const on = scene.cells[place];
      const words = [button.dataset.cell ?? `${piece.textContent} in hand`, on?.side, on?.glyph];
      button.ariaLabel = [...words, classes.target && "legal", first?.text].filter(Boolean).join(" ");
    }
  }

  function lock() {
    [moves, selected, scores, shown] = [[], null, [], null];
    if (scene) decorate();
  }

  return {
    // Draws `next`. Its moves can be picked unless it `isLocked`.
    show(next, isLocked = false) {
      scene = next;
      [moves, selected, scores, shown] = [isLocked ? [] : next.moves, null, [], null];
      draw();
      decorate();
    },
    // Shows the scores of one judge or two, each with the best move first.
    score(...rankings) {
      scores = rankings;
      if (scene) decorate();
    },
    // Frames the move with this `id`.
    pointAt(id) {
      shown = scene.moves.find((move) => move.id === id) ?? null;
      decorate();
    },
    // Takes no move until the next position is shown.
    lock,
  };
}
