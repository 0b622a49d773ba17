#!/usr/bin/env python3
"""Times the local page in Chromium, as its user meets it. It needs `playwright`.

Run it on an idle machine:

    scripts/page_speed.py GAMES
"""

import argparse
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

OPENINGS = 5
MOVES = 40

# It plays the best move while the search runs, and gives the seconds until the next position is
# painted and until its scores are. The last is the longest wait for a frame while it searched.
MOVE = """async () => {
    const view = document.querySelector("#analyse");
    const frame = () => new Promise(requestAnimationFrame);
    const until = async (holds) => { do await frame(); while (!holds()); await frame(); };
    let stall = 0;
    for (let last = performance.now(), end = last + 400; last < end; last = performance.now()) {
        await frame();
        stall = Math.max(stall, performance.now() - last);
    }
    const [board, started] = [view.querySelector(".board"), performance.now()];
    view.querySelector(".lines button").click();
    await until(() => view.querySelector(".board") !== board);
    const drawn = performance.now() - started;
    await until(() => view.querySelector(".cells span, .hand button span"));
    return [drawn, performance.now() - started, stall].map((it) => it / 1000);
}"""


@contextmanager
def serving(kifuforge: Path, *inputs: Path) -> Iterator[str]:
    command = [str(it) for it in (kifuforge, "serve", *inputs, "--port", 0, "--no-open")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip() if server.stdout else ""
        finally:
            server.kill()


def show(name: str, seconds: list[float]) -> None:
    median, most = statistics.median(seconds), max(seconds)
    print(f"{name:<48}{median:6.3f} s, and at most {most:.3f} s of {len(seconds)}", flush=True)


def seconds_to_list(page: Page, kifuforge: Path, games: Path) -> float:
    """From the start of the process."""
    started = time.perf_counter()
    with serving(kifuforge, games) as address:
        page.goto(address)
        page.wait_for_function("document.querySelector('.collection .game')")
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", type=Path)
    parser.add_argument("--kifuforge", type=Path, default="target/release/kifuforge")
    arguments = parser.parse_args()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            bypass_csp=True
        )
        times = [
            seconds_to_list(page, arguments.kifuforge, arguments.games) for _ in range(OPENINGS)
        ]
        show(f"from the command to a list of {page.locator('.found').inner_text()}", times)
        with serving(arguments.kifuforge, arguments.games) as address:
            for game in ["othello", "shogi"]:
                page.goto(f"{address}#analyse?game={game}")
                page.wait_for_selector("#analyse .cells span")
                drawn, scored, stalls = zip(
                    *(page.evaluate(MOVE) for _ in range(MOVES)), strict=True
                )
                show(f"{game}: from a move to its board", list(drawn))
                show(f"{game}: from a move to its first scores", list(scored))
                show(f"{game}: the longest frame during a search", list(stalls))


if __name__ == "__main__":
    main()
