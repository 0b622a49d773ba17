#!/bin/sh
# Makes the shipped Othello model, as shipped.kfm in the current folder. Two cores take about 45 minutes.
# Usage: rebuild.sh WTHOR_FOLDER, with the games of 1977 to 2023. After a stop, the same command goes on.
set -eu
recipes=$(dirname "$0")

train() {
  model=$1
  shift
  [ -f "$model" ] || kifuforge train "$@" -o "$model"
}

# A first teacher, from human games.
kifuforge ingest "$1" -o wthor.kfd
train human.kfm wthor.kfd

# Many quick games fill the larger set of patterns.
kifuforge selfplay --model human.kfm --depth 2 --solve 12 --games 800000 --seed 1 -o random.kfd
kifuforge selfplay --model human.kfm --depth 2 --solve 12 --games 520000 --seed 2 --openings wthor.kfd -o branched.kfd
train filled.kfm random.kfd branched.kfd --recipe selfplay

# Fewer and better games, whose moves are worth comparing with.
kifuforge selfplay --model filled.kfm --depth 4 --solve 14 --games 120000 --seed 3 --random 4-16 --explore 0.02 -o deep.kfd
train settled.kfm random.kfd branched.kfd deep.kfd --recipe "$recipes/settle.toml" --init filled.kfm
train shipped.kfm wthor.kfd deep.kfd --recipe "$recipes/compare.toml" --init settled.kfm
