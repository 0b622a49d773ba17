"""Runs the Dask driver as a user does."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from conftest import KIFUFORGE, ROOT, kifuforge
from distributed import Client, LocalCluster

DRIVER = [sys.executable, str(ROOT / "scripts/cluster.py"), "--kifuforge", KIFUFORGE]
SELFPLAY = "selfplay --model classic --depth 3 --games 3000"


def start(words):
    return subprocess.Popen([*DRIVER, *words.split()], stderr=subprocess.PIPE, text=True)


def finish(driver):
    said = driver.communicate(timeout=120)[1]
    return driver.returncode, said


def wait_for_a_shard(driver):
    assert any("shards are finished" in line for line in driver.stderr)


def kill_with_children(process):
    process.suspend()
    for member in [*process.children(recursive=True), process]:
        member.kill()


def is_the_same(first, second):
    return Path(first).read_bytes() == Path(second).read_bytes()


def test_a_killed_worker_changes_no_byte_of_the_dataset():
    kifuforge(f"{SELFPLAY} -o whole.kfd")
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **where) as cluster,
        Client(cluster) as client,
    ):
        address, pid = next(iter(client.run(os.getpid).items()))
        driver = start(
            f"--scheduler {cluster.scheduler_address} --shards 12 -o own.kfd -- {SELFPLAY}"
        )
        wait_for_a_shard(driver)
        assert client.processing()[address], "the worker must have work to lose"
        kill_with_children(psutil.Process(pid))
        status, said = finish(driver)
        assert status == 0, said
        assert pid not in client.run(os.getpid).values()
    assert is_the_same("own.kfd", "whole.kfd")
    assert not Path("own.kfd.shards").exists()


def test_a_killed_driver_keeps_its_shards_and_its_own_cluster_listens_on_loopback_only():
    kifuforge(f"{SELFPLAY} -o whole.kfd")
    command = f"--workers 2 --shards 12 -o own.kfd -- {SELFPLAY}"
    driver = start(command)
    wait_for_a_shard(driver)
    process = psutil.Process(driver.pid)
    sockets = [s for member in [process, *process.children()] for s in member.net_connections()]
    kill_with_children(process)
    driver.wait()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    status, said = finish(start(f"{command} --seed 1"))
    assert status == 1 and "holds shards of another job" in said
    status, said = finish(start(command))
    assert status == 0 and not said.startswith("1 of 12"), said
    assert is_the_same("own.kfd", "whole.kfd")


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("label games.kfd --model classic --depth 2", "-o"),
        ("match my.kfm classic --depth 1 --games 20", "--log"),
    ],
)
def test_labels_and_matches_with_sent_files_equal_one_whole_run(command, flag):
    kifuforge("selfplay --model classic --depth 1 --games 30 -o games.kfd")
    kifuforge("train games.kfd --recipe classic -o my.kfm")
    kifuforge(f"{command} {flag} whole")
    sent = command.split()[1]
    status, said = finish(start(f"--workers 1 --shards 3 --send {sent} -o merged -- {command}"))
    assert status == 0, said
    assert is_the_same("merged", "whole")


def test_a_finished_job_is_run_again_only_once_an_input_or_its_output_has_changed():
    def makes_shards():
        status, said = finish(start(f"--workers 1 --shards 1 -o own.kfd -- {command}"))
        assert status == 0, said
        return "shards are finished" in said

    command = "label games.kfd --model classic --depth 1"
    kifuforge("selfplay --model classic --depth 1 --games 4 -o games.kfd")
    assert [makes_shards(), makes_shards()] == [True, False]
    kifuforge("selfplay --model classic --depth 1 --games 5 -o more.kfd")
    Path("more.kfd").replace("games.kfd")
    assert makes_shards()
    Path("own.kfd").unlink()
    assert makes_shards()


def test_a_failing_command_ends_the_job_with_its_own_words():
    status, said = finish(start("--workers 1 -o own.kfd -- selfplay --games 9 --model absent.kfm"))
    assert status == 1 and "absent.kfm is no file" in said and "Traceback" not in said
    assert not Path("own.kfd").exists()


def test_a_sweep_on_workers_equals_one_on_this_machine():
    kifuforge("selfplay --model classic --depth 1 --games 100 -o games.kfd")
    sweep = "sweep games.kfd --recipe edge --set optimiser.rate=0.1,1,3 --depth 1 --games 20"
    status, said = finish(start(f"--workers 2 --shards 4 --send games.kfd -o far -- {sweep}"))
    assert status == 0, said
    kifuforge(f"{sweep} --out near")
    models = [model.name for model in Path("near").glob("*.kfm")]
    assert len(models) == 3
    assert all(is_the_same(f"near/{name}", f"far/{name}") for name in models)
    assert Path("far/rematch.jsonl").exists()
