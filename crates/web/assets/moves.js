// The list of a game's moves, with its variations.

import { el } from "./dom.js";
import { currentNode, successor } from "./sheet.js";

// Fills `list` from `sheet`, and calls `onPick` with the path to a move that is picked.
export function showMoves(list, sheet, onPick, withVariations = true) {
  const [current, hadFocus] = [currentNode(sheet), list.contains(document.activeElement)];

  function button(node, path) {
    const isCurrent = node === current;
    const properties = { ariaCurrent: isCurrent ? "step" : null, tabIndex: isCurrent ? 0 : -1, onclick: () => onPick(path) };
    return el("button", properties, el("small", {}, path.length), ` ${node.name ?? node.move}`);
  }

  // The line after `node`. The other moves of each position follow the one that the line has.
  function lineAfter(node, path) {
    const items = [];
    while (node) {
      const next = successor(node);
      if (next) items.push(button(next, [...path, next.move]));
      for (const other of node.children.filter((child) => withVariations && child !== next)) {
        const own = [...path, other.move];
        items.push(el("div", { className: "variation" }, button(other, own), lineAfter(other, own)));
      }
      [node, path] = [next, [...path, next?.move]];
    }
    return items;
  }

  list.replaceChildren(...lineAfter(sheet.root, []));
  if (hadFocus) list.querySelector("[aria-current]")?.focus({ preventScroll: true });
}
