"""Holds the formats of shogi's training data to cshogi, which is used as a black box."""

import csv
import gzip
import json
import random
import struct
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import cshogi
import numpy as np
import pytest
from conftest import kifuforge
from cshogi import CSA

HANDICAP = "lnsgkgsn1/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
BARE_KING = "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"


@dataclass
class Turn:
    sfen: str
    move: str
    score: int
    winner: int

    def board(self):
        return cshogi.Board(self.sfen)

    def move16(self):
        return cshogi.move16(self.board().move_from_usi(self.move))

    def result(self):
        """1, 0 or -1 for the mover."""
        return (
            0 if self.winner == cshogi.DRAW else 1 if self.winner == self.board().turn + 1 else -1
        )


@pytest.fixture(scope="module")
def games():
    """Random games that the rules do not end, with every kind of score."""
    noise, games = random.Random(1), []
    for number, start in enumerate([cshogi.STARTING_SFEN] * 28 + [HANDICAP, BARE_KING]):
        board, turns = cshogi.Board(start), []
        while len(turns) < 150:
            move = noise.choice(list(board.legal_moves))
            sizes = [noise.randint(1, 3000), noise.randint(1, 27000), noise.randint(31754, 32000)]
            score = noise.choice(sizes) * noise.choice([-1, 1])
            turn = Turn(board.sfen(), cshogi.move_to_usi(move), score, number % 3)
            board.push(move)
            if board.is_game_over():
                break
            turns.append(turn)
        games.append(turns)
    return games


def turns_of(games):
    return [turn for game in games for turn in game]


def psv(games):
    records = np.zeros(len(turns_of(games)), cshogi.PackedSfenValue)
    for record, turn in zip(records, turns_of(games), strict=True):
        turn.board().to_psfen(record["sfen"])
        record["score"], record["move"] = turn.score, cshogi.move16_to_psv(turn.move16())
        record["gamePly"], record["game_result"] = turn.board().move_number, turn.result()
    return records.tobytes()


def hcpe(games):
    records = np.zeros(len(turns_of(games)), cshogi.HuffmanCodedPosAndEval)
    for record, turn in zip(records, turns_of(games), strict=True):
        turn.board().to_hcp(record["hcp"])
        record["eval"], record["bestMove16"] = turn.score, turn.move16()
        record["gameResult"] = turn.winner
    return records.tobytes()


def hcpe3(games):
    parts = []
    for game in games:
        parts += [hcpe([game[:1]])[:32], struct.pack("<HBB", len(game), game[0].winner, 0)]
        for turn in game:
            legal = list(turn.board().legal_moves)
            parts.append(struct.pack("<HhH", turn.move16(), turn.score, len(legal)))
            parts += [struct.pack("<HH", cshogi.move16(move), 7) for move in legal]
    return b"".join(parts)


def plain(games):
    def lines(turn):
        values = turn.sfen, turn.move, turn.score, turn.board().move_number, turn.result()
        return "sfen {}\nmove {}\nscore {}\nply {}\nresult {}\ne\n".format(*values)

    return "".join(map(lines, turns_of(games))).encode()


def our_points(score):
    if abs(score) > 27000:
        return score - 1000 * np.sign(score)
    return round(score * 100 / 90)


def converted(source, to):
    kifuforge("convert --strict --overwrite -o out.bin --to", to, source)
    return Path("out.bin").read_bytes()


@pytest.mark.parametrize("write", [psv, hcpe, hcpe3, plain])
def test_what_cshogi_writes_is_read_and_written_as_cshogi_would(games, write):
    Path("data.bin").write_bytes(write(games))
    rows = csv.DictReader(kifuforge("convert data.bin --to positions --results").splitlines())
    for row, turn in zip(rows, turns_of(games), strict=True):
        assert (row["board"], row["move"]) == (turn.sfen.rsplit(" ", 1)[0], turn.move)
        assert round(100 * float(row["label"])) == our_points(turn.score)
        assert row["result"] == ["draw", "win", "loss"][turn.result()]

    expected = np.frombuffer(psv(games), cshogi.PackedSfenValue).copy()
    if write is hcpe:
        expected["gamePly"] = 0
    kifuforge("ingest data.bin --strict -o data.kfd")
    for source in ["data.bin", "data.kfd"]:
        assert converted(source, "hcpe") == hcpe(games)
        assert converted(source, "psv") == expected.tobytes()


def test_all_four_are_told_apart_in_one_archive(games):
    with zipfile.ZipFile("data.zip", "w") as archive:
        for number, write in enumerate([psv, hcpe, hcpe3, plain]):
            archive.writestr(f"{number}.bin.gz", gzip.compress(write(games)))
    overview = json.loads(kifuforge("inspect data.zip --json"))
    assert (overview["game"], overview["rejected"]) == ("shogi", 0)
    assert overview["positions"] == 4 * len(turns_of(games))


def test_cshogi_reads_what_a_game_of_floodgate_becomes(games):
    game = [replace(turn, score=9 * (ply + 1) * (-1) ** ply) for ply, turn in enumerate(games[1])]
    # Black wins, as White resigns.
    game = game[: len(game) - 1 + len(game) % 2]
    for_black = [our_points(turn.score) * (1 - 2 * turn.board().turn) for turn in game]
    lines = ["V2.2", "PI", "+"]
    for turn, score in zip(game, for_black, strict=True):
        move = cshogi.move_to_csa(turn.board().move_from_usi(turn.move))
        lines += ["+-"[turn.board().turn] + move, "T1", f"'** {score}"]
    Path("game.csa").write_text("\n".join([*lines, "%TORYO", ""]))

    records = np.frombuffer(converted("game.csa", "psv"), cshogi.PackedSfenValue).copy()
    board = cshogi.Board()
    for record, turn in zip(records, game, strict=True):
        board.set_psfen(record["sfen"])
        board.move_number = int(record["gamePly"])
        move = cshogi.move_to_usi(board.move_from_psv(record["move"]))
        assert (board.sfen(), move) == (turn.sfen, turn.move)
        assert (record["score"], record["game_result"]) == (turn.score, turn.result())

    kifuforge("convert game.csa --to csa -o again.csa")
    assert list(CSA.Parser.parse_file("again.csa")[0].scores) == for_black
