// Shows the parts of a review that belong to one move.

const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", m: "mistake" };

// Starts the review under `root`, until `signal` ends it. It tells `onStep` of each move that the
// reader goes to, and gives a function that shows a move.
export function startReview(root, onStep, signal) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const parts = all("[data-step]");
  const links = all("[data-link]");
  const last = Number(parts.at(-1).dataset.step);
  const mistakes = all(".moves .mistake, .moves .blunder").map((link) => Number(link.dataset.link));
  const outlines = root.querySelector("[data-outlines]")?.dataset.outlines.split(",") ?? [];
  const footprint = document.createElementNS("http://www.w3.org/2000/svg", "path");
  footprint.classList.add("footprint");
  let current = 0;

  const targets = {
    first: () => 0,
    back: () => Math.max(current - 1, 0),
    forward: () => Math.min(current + 1, last),
    last: () => last,
    mistake: () => mistakes.find((move) => move > current) ?? mistakes[0] ?? current,
  };

  function show(move) {
    current = Math.min(move, last);
    footprint.remove();
    for (const part of parts) part.hidden = Number(part.dataset.step) !== current;
    for (const link of links) link.ariaCurrent = Number(link.dataset.link) === current ? "step" : null;
    for (const button of all("[data-go]")) button.ariaDisabled = targets[button.dataset.go]() === current;
    root.querySelector(".verdicts").scrollTop = 0;
  }

  function go(move) {
    show(move);
    onStep(current);
  }

  function pointAt(event) {
    const place = event.target.dataset?.place;
    if (place === undefined) return footprint.remove();
    footprint.setAttribute("d", outlines[place]);
    root.querySelector(".boards > :not([hidden]) .board").append(footprint);
  }

  function click(event) {
    const { go: target, link } = event.target.closest("[data-go], [data-link]")?.dataset ?? {};
    if (target === undefined && link === undefined) return;
    event.preventDefault();
    go(target ? targets[target]() : Number(link));
    // A link above the board may leave it and the explanation below the screen's edge.
    if (event.target.closest("header")) for (const part of all(".boards, .verdicts")) part.scrollIntoView({ block: "nearest" });
  }

  function press(event) {
    if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest?.("input, select, textarea")) return;
    event.preventDefault();
    go(targets[KEYS[event.key]]());
  }

  root.addEventListener("click", click, { signal });
  root.addEventListener("pointerover", pointAt, { signal });
  root.addEventListener("focusin", pointAt, { signal });
  addEventListener("keydown", press, { signal });
  return show;
}

// On a page of its own, the address says which move is shown.
export function startReviewPage() {
  // Stepping leaves no trail, so that the browser's back button leaves the page.
  const show = startReview(document, (move) => history.replaceState(null, "", `#move-${move}`));
  const followAddress = () => show(Number(/^#move-(\d+)$/.exec(location.hash)?.[1] ?? 0));
  addEventListener("hashchange", followAddress);
  followAddress();
}
