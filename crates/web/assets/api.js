// Calls to the server.

const GONE = "kifuforge does not answer. Start `kifuforge serve` again and reload: your games are kept.";

// What the server has: its `games` by name, its `runs`, and its limit on uploads.
export const about = {};

export async function learnAbout() {
  const { games, ...rest } = await ask("", "about");
  Object.assign(about, rest, { games: new Map(games.map((game) => [game.name, game])) });
}

// The result of the `call` about `game`. Aborting `signal` stops the server's work.
export async function ask(game, call, details = {}, { signal, onNews, upload } = {}) {
  const request = `${JSON.stringify({ game, call: { [call]: details } })}\n`;
  const explain = (error) => Promise.reject(signal?.aborted ? signal.reason : new Error(GONE, { cause: error }));
  const body = upload ? new Blob([request, upload]) : request;
  const response = await fetch("api", { method: "POST", body, signal }).catch(explain);
  if (!response.ok) throw new Error(await response.text());

  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let rest = "", last;
  for (;;) {
    const { done, value } = await reader.read().catch(explain);
    signal?.throwIfAborted();
    if (done) break;
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop();
    // News that has come together is out of date but for the last.
    last = JSON.parse(lines.findLast(Boolean) ?? "null") ?? last;
    if (last && "news" in last && lines.some(Boolean)) onNews?.(last.news);
  }
  if (!last || !("result" in last)) throw new Error(last?.error ?? GONE);
  return last.result;
}

// Work of which only the newest matters. Each `restart()` aborts the last signal and gives another.
export function restarter() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

// The number by which the server knows the player of this `name`, or else that of its first judge.
export function playerNumber(game, name) {
  const { players } = about.games.get(game);
  const found = players.findIndex((player) => player.name === name);
  return found >= 0 ? found : players.findIndex((player) => player.judges);
}

export function pause(milliseconds, signal) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds)).then(() => signal.throwIfAborted());
}
