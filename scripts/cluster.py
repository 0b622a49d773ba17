#!/usr/bin/env python3
"""Runs the shards of a selfplay, label, match or sweep on Dask, and merges them.

    scripts/cluster.py -o own.kfd -- selfplay --games 100000 --depth 4
    scripts/cluster.py -o all.jsonl --scheduler tcp://head:8786 --send new.kfm -- \\
        match new.kfm default --games 20000
    scripts/cluster.py -o rates -- sweep games.kfd --set optimiser.rate=0.5,1,2

Finished shards are kept beside the output, and the same command finishes an interrupted job.
A finished job is run again only if its command, its input files or its output have changed.
"""

import argparse
import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, Future, KilledWorker, LocalCluster, as_completed

# The flag with which each command names the file or the folder of its shard.
OUTPUT_FLAGS = {"selfplay": "--output", "label": "--output", "match": "--log", "sweep": "--out"}
RESERVED_FLAGS = {"-o", "--out", "--output", "--log", "--shard", "--sprt", "--save"}


class JobError(Exception):
    """Why the job cannot go on, in words for its user."""


@dataclass(frozen=True)
class Job:
    """What every worker needs to know to make a shard."""

    program: str
    words: list[str]
    shards: int
    folder: str

    def make_shard(self, index: int, sent: dict[str, bytes]) -> bytes:
        """Runs on a worker. The `sent` files keep their names, since a match log has those."""
        with tempfile.TemporaryDirectory(prefix="kifuforge-") as scratch:
            inputs, shard = Path(scratch, "sent"), Path(scratch, "shard")
            inputs.mkdir()
            for name, content in sent.items():
                (inputs / name).parent.mkdir(parents=True, exist_ok=True)
                (inputs / name).write_bytes(content)
            flags = ["--shard", f"{index}/{self.shards}", OUTPUT_FLAGS[self.words[0]], str(shard)]
            if not any(word.startswith("--threads") for word in self.words):
                flags.append("--threads=1")
            shares_folder = not sent and Path(self.folder).is_dir()
            run([self.program, *self.words, *flags], self.folder if shares_folder else str(inputs))
            if shard.is_dir():
                shard = Path(shutil.make_archive(str(shard), "zip", shard))
            return shard.read_bytes()

    def merge(self, shards: list[Path], output: Path) -> str:
        """Makes the output, and gives what kifuforge says of it. A sweep plays its matches here."""
        if self.words[0] != "sweep":
            return run([self.program, "merge", *map(str, shards), "-o", str(output)], self.folder)
        for shard in shards:
            shutil.unpack_archive(shard, output, "zip")
        return run([self.program, *self.words, "--out", str(output)], self.folder)


def run(command: list[str], folder: str) -> str:
    """Returns what a command prints, or raises its error message."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as cause:
        hint = "name the binary with --kifuforge"
        raise JobError(f"cannot start {command[0]}: {cause.strerror}\n  hint: {hint}") from None
    if done.returncode != 0:
        raise JobError(f"`{' '.join(command)}` failed:\n{done.stderr[-2000:].rstrip()}")
    return done.stdout


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Receipt:
    """A hidden file beside the output that says which finished job made it."""

    def __init__(self, output: Path, words: list[str], sent: list[str], version: str) -> None:
        self.output = output
        self.path = output.with_name(f".{output.name}.job")
        # A file may be named within a word, as in --model=my.kfm or usi:./engine.
        names = {*sent, *words, *(part for word in words for part in re.split("[=: ]", word))}
        # Unlike Path.exists, this takes a word that is too long for a file name.
        named = [Path(name) for name in names if os.path.exists(name)]  # noqa: PTH110
        files = [file for path in named for file in [path, *path.rglob("*")] if file.is_file()]
        inputs = {str(file): checksum(file) for file in files}
        self.job = {"words": words, "version": version, "inputs": inputs}

    def content(self) -> bytes:
        return json.dumps(self.job | {"output": checksum(self.output)}, sort_keys=True).encode()

    def is_current(self) -> bool:
        exists = self.output.is_file() and self.path.is_file()
        return exists and self.path.read_bytes() == self.content()

    def write(self) -> None:
        self.path.write_bytes(self.content())


class ShardFolder:
    """The finished shards of one job, in a folder beside its output."""

    def __init__(self, output: Path, job: Job, sent: dict[str, bytes]) -> None:
        self.folder = output.with_name(output.name + ".shards")
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in sent.items()}
        label = json.dumps({"words": job.words, "shards": job.shards, "sent": hashes}).encode()
        if not output.parent.is_dir():
            raise JobError(f"cannot write {output}: there is no folder {output.parent}")
        self.folder.mkdir(exist_ok=True)
        if not self.path("job.json").exists() or not any(self.folder.glob("[0-9]*")):
            self.put("job.json", label)
        elif self.path("job.json").read_bytes() != label:
            raise JobError(
                f"{self.folder} holds shards of another job\n"
                "  hint: repeat that job's command to finish it, or delete the folder"
            )

    def path(self, name: object) -> Path:
        return self.folder / str(name)

    def put(self, name: object, content: bytes) -> None:
        """Writes a file whole or not at all."""
        unfinished = self.path(".unfinished")
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(self.path(name))


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    """A client of `scheduler`, or else of a cluster that only this machine can reach."""
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            # What fails is told once, by this script.
            silence_logs=logging.CRITICAL + 1,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def make_shards(
    client: Client, job: Job, missing: list[int], sent: dict[str, bytes], kept: ShardFolder
) -> None:
    """Dask gives the shards of a lost worker to another, so there is no retrying here."""
    # Unlike scattered data, the result of a task outlives the worker that holds it.
    files: Future[dict[str, bytes]] = client.submit(dict, list(sent.items()), pure=False)
    indices = {client.submit(job.make_shard, i, files, pure=False): i for i in missing}
    for done, future in enumerate(as_completed(indices), job.shards - len(missing) + 1):
        try:
            kept.put(indices[future], future.result())
        except KilledWorker:
            raise JobError(f"several workers died while making shard {indices[future]}") from None
        future.release()
        print(f"{done} of {job.shards} shards are finished", file=sys.stderr, flush=True)


def parse_arguments() -> argparse.Namespace:
    def positive(text: str) -> int:
        if not text.isdecimal() or int(text) == 0:
            raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {text}")
        return int(text)

    style = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, help="the dataset, log or folder to write")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler [default: a local cluster]")
    add("--workers", type=positive, default=os.cpu_count(), help="the size of the local cluster")
    add("--shards", type=positive, default=64, help="the number of parts [default: 64]")
    add("--send", metavar="FILE", action="append", default=[], help="a file that workers lack")
    add("--kifuforge", default="kifuforge", help="the binary, here and on every worker")
    add("words", metavar="COMMAND", nargs="+", help="a command of kifuforge, after --")
    arguments = parser.parse_args()

    if arguments.words[0] not in OUTPUT_FLAGS:
        parser.error(f"the command must be one of {', '.join(OUTPUT_FLAGS)}")
    for word in arguments.words:
        if word.split("=")[0] in RESERVED_FLAGS:
            parser.error(f"the command cannot have {word} here")
    for name in arguments.send:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            parser.error(f"--send {name}: name a file in or below this folder")
    if arguments.output.resolve() in {Path(word).resolve() for word in arguments.words}:
        parser.error(f"{arguments.output} is an input too: write to another file")
    if Path(arguments.kifuforge).name != arguments.kifuforge:
        arguments.kifuforge = str(Path(arguments.kifuforge).absolute())
    return arguments


def main() -> None:
    arguments = parse_arguments()
    job = Job(arguments.kifuforge, arguments.words, arguments.shards, str(Path.cwd()))
    version = run([job.program, "--version"], job.folder)
    result = arguments.output / "ranking.jsonl" if job.words[0] == "sweep" else arguments.output
    receipt = Receipt(result, job.words, arguments.send, version)
    if receipt.is_current():
        print(f"{arguments.output} is already finished; delete it to run the job again")
        return
    sent = {name: Path(name).read_bytes() for name in arguments.send}
    kept = ShardFolder(arguments.output, job, sent)
    missing = [index for index in range(job.shards) if not kept.path(index).exists()]
    if missing:
        with connect(arguments.scheduler, arguments.workers or 1) as client:
            make_shards(client, job, missing, sent, kept)
    print(job.merge([kept.path(index) for index in range(job.shards)], arguments.output), end="")
    receipt.write()
    shutil.rmtree(kept.folder)


if __name__ == "__main__":
    try:
        main()
    except (JobError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("error: interrupted\n  hint: the same command resumes the job")
