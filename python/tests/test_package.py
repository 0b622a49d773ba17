"""The package as its users call it. It is held to the command, which it installs too."""

import csv
import json
import multiprocessing
import pickle
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import kifuforge
import numpy as np
import pytest
from kifuforge import Board, Player


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def games():
    return kifuforge.demo_games()[:300]


@pytest.fixture(scope="module")
def small(games):
    return kifuforge.train(games, recipe="small", set={"selectivity.depth": 0})


def command(words):
    program = Path(sys.executable).with_name("kifuforge")
    return subprocess.run(
        [program, *words.split()], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("game", ["othello", "shogi", "tictactoe"])
def test_scores_equal_the_column_of_the_command(game):
    own = kifuforge.demo_games(game)[:20]
    Path("games").mkdir()
    own.save("games/a.kfd")
    own[5:].save("games/b.txt", format="transcript")
    kifuforge.positions(own[:1]).to_games().save("games/c.kfd")

    positions = kifuforge.positions("games/")
    points = kifuforge.load("default", game=game).score(positions)
    rows = list(csv.DictReader(command("score default games --numbered").splitlines()))
    assert points.dtype == np.int32
    assert points.tolist() == [int(row["points"]) for row in rows]
    assert positions.position.tolist() == [row["position"] for row in rows]
    assert positions.ply.tolist() == [int(row["ply"]) for row in rows]
    assert (positions.game + 1).tolist() == [int(row["game"] or 0) for row in rows]
    assert {len(column) for column in positions.columns.values()} == {len(positions)}


def test_a_table_has_what_the_record_says():
    Path("game.txt").write_text("f5d6c5f4e3f6g5e6e7\n")
    table, (game,) = kifuforge.positions("game.txt"), kifuforge.games("game.txt")
    assert (game.result, game.margin, game.board().is_over) == (1, 64, True)
    assert table["move"].tolist() == game.moves
    assert table.side[:2].tolist() == [1, -1]
    assert table.margin[:2].tolist() == [64, -64]
    assert table.result[:2].tolist() == [1, 0]
    assert np.isnan(table.label).all()
    assert table.cells[1, 4, 3:6].tolist() == [1, 1, 1]
    assert table.bitboards[0].tolist() == [0x810000000, 0x1008000000]
    assert table[-1] == game.board(8)
    assert table[table.ply >= 7].ply.tolist() == [7, 8]
    assert table[[2, 0]].ply.tolist() == [2, 0]
    assert len(table[:0].cells) == len(kifuforge.load().score(table[:0])) == 0
    with pytest.raises(IndexError):
        table[9]


def test_games_keep_the_order_asked_for_and_go_back_into_any_call(games):
    first, second = games[0], games[1]
    assert list(games[[1, 0, 1]]) == [second, first, second]
    assert list(games[1::-1]) == list(games[1:2] + games[:1]) == [second, first]
    assert list(kifuforge.games([first, second])) == list(games[:2])
    labels = kifuforge.positions(games[:1]).label
    assert np.array_equal(kifuforge.positions(first).label, labels, equal_nan=True)
    with pytest.raises(kifuforge.UsageError, match="'edge' is taken for a file"):
        kifuforge.train(games, "edge")
    with pytest.raises(kifuforge.Error, match="shogi"):
        games + kifuforge.demo_games("shogi")


def test_games_and_models_are_pickled_and_a_recipe_may_be_a_dict(games, small):
    copy, some = pickle.loads(pickle.dumps((small, games[[2, 2]])))
    assert (copy, copy.metrics, list(some)) == (small, small.metrics, [games[2]] * 2)
    recipe = kifuforge.recipe("small", set={"selectivity.depth": 0})
    assert kifuforge.train(games, recipe=recipe) == small != kifuforge.load()
    with pytest.raises(kifuforge.UsageError, match="no linear part"):
        kifuforge.load().weights()


def test_a_board_plays_moves_and_draws_itself():
    start = Board()
    board = start.play("F5").play("d6")
    assert start.legal_moves == ["d3", "c4", "f5", "e6"]
    assert board == Board(moves="f5d6") == pickle.loads(pickle.dumps(board)) != start
    assert (board.moves, board.side, board.result) == (["f5", "d6"], "black", None)
    assert board._repr_html_().count("<circle") == 6
    assert str(board).count("X") == 3
    with pytest.raises(kifuforge.Error, match="move 3, a1, flips no disc"):
        board.play("a1")

    shogi = Board("shogi", moves=["7g7f", "3c3d", "8h2b+"])
    assert shogi.cells[1, 7] == 13
    assert kifuforge.Positions([shogi]).hands[0, 0].tolist() == [0, 0, 0, 0, 1, 0, 0]
    assert "+B" in str(shogi)
    assert "馬" in shogi._repr_html_()


def test_a_batch_of_searches_equals_the_searches_one_by_one(games, small):
    table = kifuforge.positions(games[:2])[::9]
    found = small.search(table, depth=3, lines=2)
    assert found == [small.search(board, depth=3, lines=2) for board in table]
    shallow = small.search(table[2], depth=1)
    assert shallow.score * small.scale == -small.score(table[2].play(shallow.move))
    assert small.search(games[0].board(-4)).exact
    assert small.search(games[0].board()).move is None


@pytest.mark.parametrize("game", ["othello", "shogi"])
def test_weights_times_features_give_the_score(game):
    own = kifuforge.demo_games(game)[:10]
    model, table = (
        kifuforge.train(own, set={"selectivity.depth": 0}),
        kifuforge.positions(own)[::50],
    )
    features = model.features(table)
    for place, points in enumerate(model.score(table)):
        part = slice(*features.offsets[place : place + 2])
        weights = model.weights(features.phases[place])
        total = weights[features.entries[part]] @ features.counts[part]
        assert points == (total.clip(-63 * 128, 63 * 128) if game == "othello" else total)


def test_weights_can_be_changed(small):
    assert small.with_arrays(small.arrays).weights(30).tolist() == small.weights(30).tolist()
    blind = small.with_arrays({"tables/centre": 0 * small.arrays["tables/centre"]})
    assert not blind.weights(30)[small.tables["centre"]].any()
    assert blind.weights(30)[small.tables["row-3"]].any()
    for arrays, cause in [
        ({"tables/side": [1]}, "no array"),
        ({"tables/row-3": [1]}, r"must have \[2, 729\]"),
        ({"tables/row-3": np.full((2, 729), 4e4)}, "holds only -32768 to 32767"),
        ({"tables/row-3": np.full((2, 729), np.nan)}, "NaN"),
    ]:
        with pytest.raises(kifuforge.UsageError, match=cause):
            small.with_arrays(arrays)


def test_training_equals_that_of_the_command(games):
    games.save("games.kfd")
    settings = {
        "optimiser.rate": np.float64(0.5),
        "comparison.depths": (0,),
        "phases.parity": False,
    }
    model = kifuforge.train("games.kfd", recipe="edge", set=settings, seed=3)
    flags = "--set optimiser.rate=0.5 --set comparison.depths=0 --set phases.parity=false --seed 3"
    command(f"train games.kfd --recipe edge {flags} -o own.kfm")
    assert kifuforge.load("own.kfm").digest == model.digest
    assert kifuforge.load("own.kfm").metrics["points"] == model.metrics["points"]


def test_an_exported_evaluator_scores_as_the_model_does(games, small):
    small.export("python", "out")
    evaluate, table = runpy.run_path("out/evaluator.py")["evaluate"], kifuforge.positions(games[:5])
    assert [evaluate(*discs) for discs in table.bitboards.tolist()] == small.score(table).tolist()


def test_a_match_equals_that_of_the_command(small):
    small.save("small.kfm")
    result = kifuforge.match(small, Player("classic", depth=1), depth=2, games=40)
    printed = json.loads(
        command("match small.kfm classic --depth a=2 --depth b=1 --games 40 --json")
    )
    assert (result.pairs, result.elo_low) == (printed["pairs"], printed["elo_low"])
    assert "95% intervals" in str(result)


def test_a_function_plays_a_match(small):
    def greedy(board):
        return min(board.legal_moves, key=lambda move: small.score(board.play(move)))

    result = kifuforge.match(greedy, "random", games=40)
    assert (result.forfeits, result["players"][0]["name"]) == (0, "greedy()")
    assert result.score_low > 0.5
    with pytest.warns(kifuforge.KifuforgeWarning, match="forfeited"):
        assert kifuforge.match(lambda _: "a1", "random", games=4).forfeits == 4
    with pytest.raises(ZeroDivisionError):
        kifuforge.match(lambda _: 1 / 0, "random")
    with pytest.raises(TypeError, match="returns a move"):
        kifuforge.match(lambda _: 19, "random")


def test_a_sweep_ranks_and_the_gate_ships(games):
    grid = {"optimiser.rate": [1e-7, 1], "comparison.depths": [[0]], "comparison.loss": "softmax"}
    swept = kifuforge.sweep(games, recipe="edge", set=grid, out="run", depth=1, games=40)
    assert [run.settings["optimiser.rate"] for run in swept.runs] == [1, 1e-7]
    assert kifuforge.ship(swept.runs[0].model, "models").shipped
    assert kifuforge.ship(swept.runs[1].model, "models", depth=1).ruling == "failed"
    assert kifuforge.evaluate("models", games[:5]).top1 > 0.1
    assert "Ratings" not in kifuforge.report(swept.runs[0].model).read_text("utf-8")


def test_self_play_has_labels_and_batches_have_every_position_once():
    own = kifuforge.selfplay(30, depth=1)
    table = kifuforge.positions(kifuforge.label(own[:2], depth=1))
    assert not np.isnan(table.label[table.move != "pass"]).any()

    once = {"optimiser.epochs": 1, "optimiser.thinning": 0, "validation.share": 0}
    batches = list(kifuforge.batches(own, set=once, size=500))
    rows = np.concatenate([batch.rows for batch in batches])
    known = kifuforge.untrained().rows(kifuforge.positions(own)).rows
    assert {batch.rows.shape for batch in batches[:-1]} == {(500, 8, 19)}
    assert {row.tobytes() for row in rows} <= {row.tobytes() for row in known}
    assert 0.8 * len(known) < len(rows) <= len(known)
    assert np.abs(batches[0].labels).max() <= 64


def test_errors_are_exceptions_with_our_messages(games):
    Path("bad.txt").write_text("f5d6\nf5a1\n")
    with pytest.warns(kifuforge.KifuforgeWarning, match="a1") as caught:
        assert len(kifuforge.games("bad.txt")) == 1
    assert caught[0].filename == __file__
    for call, kind, cause in [
        (lambda: kifuforge.games("bad.txt", strict=True), kifuforge.Error, "line 2"),
        (lambda: kifuforge.positions("absent"), FileNotFoundError, "absent"),
        (lambda: kifuforge.load("bad.txt"), kifuforge.Error, "not a model"),
        (lambda: kifuforge.load(game="chess"), ValueError, "chess is no game"),
        (lambda: kifuforge.load().score(Board("shogi")), kifuforge.Error, "for shogi"),
        (lambda: kifuforge.load().search(Board(), depth=-1), ValueError, "depth is -1"),
        (lambda: kifuforge.train(games, set={"optimiser.rat": 1}), ValueError, "`rat`"),
        (lambda: kifuforge.match("classic"), ValueError, "two players"),
        (lambda: next(kifuforge.batches(games, recipe="edge")), ValueError, "no network"),
    ]:
        with pytest.raises(kind, match=cause):
            call()


def test_ctrl_c_ends_a_long_call_while_another_thread_runs():
    # A shell makes its background jobs ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer could not fire if the call held the GIL, and the call would take days.
    for call in [
        lambda: kifuforge.load().search(Board(), depth=60),
        lambda: kifuforge.match("default", "classic", depth=40, log="match.jsonl"),
    ]:
        threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            call()


def test_a_long_call_shows_its_progress(capsys, monkeypatch):
    monkeypatch.setattr("kifuforge._running.BAR_DELAY", 0)
    kifuforge.match("classic", "squares", depth=1, games=20)
    assert "playing" in capsys.readouterr().err


def start_score(_):
    return kifuforge.load().score([Board()]).tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_forked_process_can_go_on():
    expected = start_score(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(start_score, [0]).get(timeout=60) == [expected]
