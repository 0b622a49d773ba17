"""Holds the PyTorch modules to the engine."""

import kifuforge
import numpy as np
import pytest

pytestmark = pytest.mark.torch


@pytest.mark.parametrize(
    ("game", "recipe", "bound"), [("othello", "network", 0.1), ("shogi", "kp", 0.1)]
)
def test_a_network_scores_as_the_engine_does_and_comes_back_whole(game, recipe, bound):
    import torch
    from kifuforge.torch import Network

    games = kifuforge.demo_games(game)[:40]
    model = kifuforge.train(games, recipe=recipe, set={"selectivity.depth": 0})
    table, network = kifuforge.positions(games[:5]), Network(model)
    seen, ours = model.rows(table), model.score(table) / model.scale
    theirs = network(torch.from_numpy(seen.rows), torch.from_numpy(seen.phases)).detach().numpy()
    assert np.abs(ours - theirs).mean() < bound < ours.std()

    back = network.to_model()
    assert all(np.array_equal(array, back.arrays[name]) for name, array in model.arrays.items())
    # Each Othello model has its margins measured, which takes long with such weights.
    if game == "shogi":
        with torch.no_grad():
            network.rows *= 1e6
        assert network.to_model().digest != back.digest
