"""A whole Othello engine that speaks GTP. A side's discs are a bitboard, with a1 as bit 0."""

import sys

QUARTER = [[100, -10, 0, -1], [-10, -30, -5, -5], [0, -5, 0, -1], [-1, -5, -1, -1]]
VALUES = [QUARTER[min(y, 7 - y)][min(x, 7 - x)] for y in range(8) for x in range(8)]
NAMES = [column + row for row in "12345678" for column in "abcdefgh"]
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
DEPTH, WON = 2, 100_000


def by_squares(mover: int, opponent: int) -> int:
    return sum(value * ((mover >> s & 1) - (opponent >> s & 1)) for s, value in enumerate(VALUES))


evaluate = by_squares


def flips(mover: int, opponent: int, square: int) -> int:
    flipped = 0
    for dx, dy in DIRECTIONS:
        x, y, run = square % 8 + dx, square // 8 + dy, 0
        while (disc := 0 <= x < 8 and 0 <= y < 8 and 1 << 8 * y + x) & opponent:
            x, y, run = x + dx, y + dy, run | disc
        flipped |= run if disc & mover else 0
    return flipped


def children(mover: int, opponent: int) -> dict[str, tuple[int, int]]:
    """The position after each legal move, with the next mover first."""
    empty = [s for s in range(64) if not (mover | opponent) >> s & 1]
    legal = [(s, flipped) for s in empty if (flipped := flips(mover, opponent, s))]
    return {NAMES[s]: (opponent ^ flipped, mover | flipped | 1 << s) for s, flipped in legal}


def search(mover: int, opponent: int, depth: int) -> int:
    if depth == 0:
        return evaluate(mover, opponent)
    if after := children(mover, opponent):
        return max(-search(*child, depth - 1) for child in after.values())
    if children(opponent, mover):
        return -search(opponent, mover, depth)
    return WON * (mover.bit_count() - opponent.bit_count())


START = {"b": 0x810000000, "w": 0x1008000000}
discs = dict(START)
for line in sys.stdin:
    command, *words = line.lower().split() or [""]
    answer = ""
    if command == "clear_board":
        discs = dict(START)
    elif command in ("play", "genmove"):
        own, other = "bw" if words[0][0] == "b" else "wb"
        after = children(discs[own], discs[other])
        if command == "genmove":
            answer = min(after, key=lambda move: search(*after[move], DEPTH - 1), default="pass")
        discs[other], discs[own] = after.get(answer or words[1], (discs[other], discs[own]))
    print(f"= {answer}\n", flush=True)
