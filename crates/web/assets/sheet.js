// A game with its variations. It is plain data, so that it can be stored.
//
// Each node of its tree has a `move` and `children`. The nodes of the game itself are `isMain`, and
// `path` has the moves to the position that is shown.

export function createSheet(game, { line = {}, facts, comments = [] } = {}) {
  const root = { children: [], isMain: true };
  const sheet = { id: crypto.randomUUID().slice(0, 8), game, start: line.start ?? null, facts, root, path: [] };
  for (const move of line.moves ?? []) add(sheet, move, true);
  const nodes = [root, ...nodesOf(sheet)];
  for (const [after, text] of comments) (nodes[after].comments ??= []).push(text);
  return sheet;
}

// The nodes along `moves`, without the root. They end where the tree does.
export function nodesOf(sheet, moves = sheet.path) {
  const nodes = [];
  for (const move of moves) {
    const next = (nodes.at(-1) ?? sheet.root).children.find((child) => child.move === move);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

export const currentNode = (sheet) => nodesOf(sheet).at(-1) ?? sheet.root;

// The child with which the line of `node` goes on. The game's own line has none past its end.
export const successor = (node) => (node.isMain ? node.children.find((child) => child.isMain) : node.children[0]);

function movesAfter(node) {
  const moves = [];
  for (let next = successor(node); next; next = successor(next)) moves.push(next.move);
  return moves;
}

export const mainMoves = (sheet) => movesAfter(sheet.root);
export const lineHere = (sheet) => ({ start: sheet.start, moves: sheet.path });
// The line through the position that is shown, to its end.
export const wholeLine = (sheet) => ({ start: sheet.start, moves: [...sheet.path, ...movesAfter(currentNode(sheet))] });

// Plays `move` in the position that is shown. On a sheet that is no record, a first move is a main one.
export function add(sheet, move, isMain) {
  const node = currentNode(sheet);
  let child = node.children.find((known) => known.move === move);
  if (!child) node.children.push((child = { move, children: [] }));
  if (isMain ?? (!sheet.facts && node.isMain && !successor(node))) child.isMain = true;
  sheet.path = [...sheet.path, move];
}

// Takes the game's own moves back to the first `count`.
export function takeBack(sheet, count) {
  sheet.path = mainMoves(sheet).slice(0, count);
  const node = currentNode(sheet);
  node.children = node.children.filter((child) => !child.isMain);
}

// The whole line as the server takes it. A variation has no result.
export function recordOf(sheet) {
  const line = wholeLine(sheet), nodes = [sheet.root, ...nodesOf(sheet, line.moves)];
  const comments = nodes.flatMap((node, after) => (node.comments ?? []).map((text) => [after, text]));
  const facts = currentNode(sheet).isMain ? sheet.facts : { ...sheet.facts, winner: null, margin: null };
  return { line, facts, comments };
}
