#!/usr/bin/env python3
"""Builds a release archive for this system: a .zip on Windows, and a .tar.gz elsewhere.

The binary embeds its models, games and recipes. Beside it go the manual, the models' cards, shell
completions, and the licences of all that is compiled in.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
IS_WINDOWS = sys.platform == "win32"
PROGRAM = "kifuforge.exe" if IS_WINDOWS else "kifuforge"
COMPLETIONS = {
    "bash": "kifuforge.bash",
    "fish": "kifuforge.fish",
    "powershell": "kifuforge.ps1",
    "zsh": "_kifuforge",
}
LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")


def output_of(*command: str | Path) -> str:
    """What a step prints. The script ends if it fails."""
    try:
        return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as cause:
        sys.exit(f"error: {command[0]} failed: {cause}")


def write(path: Path, text: str) -> None:
    """Keeps LF on Windows too, as shells and sha256sum take a CR for part of the line."""
    path.write_bytes(text.encode())


def notices(metadata: Any) -> str:
    """The licences of the third-party crates that the binary is built from."""
    tree = output_of("cargo", "tree", "--locked", "--edges", "normal", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    parts = []
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            parts.append(f"======== {crate['name']} {crate['version']}: {crate['license']}")
            files = sorted(Path(crate["manifest_path"]).parent.iterdir())
            texts = [f for f in files if f.is_file() and f.name.upper().startswith(LICENCE_NAMES)]
            parts += [text.read_text(encoding="utf-8", errors="replace") for text in texts]
    return "\n\n".join(parts)


def fill(folder: Path, binary: Path, metadata: Any) -> None:
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copytree(ROOT / "crates" / "games" / "recipes", folder / "recipes")
    all_but_cards = shutil.ignore_patterns(
        "*.kfm", "*.jsonl", "*.rs", "Cargo.toml", "champion", "history", ".*"
    )
    shutil.copytree(ROOT / "models", folder / "models", ignore=all_but_cards)
    shutil.copy(binary, folder / PROGRAM)
    for name in ["README.md", "CHANGELOG.md", "LICENSE"]:
        shutil.copy(ROOT / name, folder)
    write(folder / "THIRD-PARTY.txt", notices(metadata))
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        write(folder / "completions" / name, output_of(binary, "completions", shell))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="the folder for it")
    parser.add_argument("--binary", type=Path, help="pack this binary, and build none")
    arguments = parser.parse_args()

    host = output_of("rustc", "--print", "host-tuple").strip()
    ask = ["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", host]
    metadata = json.loads(output_of(*ask))
    if not arguments.binary:
        output_of("cargo", "build", "--locked", "--release")
    binary = (arguments.binary or Path(metadata["target_directory"], "release", PROGRAM)).resolve()

    name = f"{output_of(binary, '--version').strip().replace(' ', '-')}-{host}"
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name), binary, metadata)
        kind = "zip" if IS_WINDOWS else "gztar"
        archive = Path(shutil.make_archive(str(arguments.out.resolve() / name), kind, scratch))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    write(Path(f"{archive}.sha256"), f"{checksum}  {archive.name}\n")
    print(archive)


if __name__ == "__main__":
    main()
