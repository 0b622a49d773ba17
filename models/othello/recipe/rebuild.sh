#!/bin/sh
# Makes the shipped Othello model, as shipped.kfm in the current folder. Two cores take a few hours.
# Usage: rebuild.sh WTHOR_FOLDER, with the games of 1977 to 2023. After a stop, the same command goes on.
set -eu
recipes=$(dirname "$0")

train() {
  model=$1
  shift
  [ -f "$model" ] || kifuforge train "$@" -o "$model"
}

# Many quick games teach more than a few deep ones in the same time.
play() {
  games=$1
  shift
  [ -f "$games" ] || kifuforge selfplay --depth 2 --solve 12 "$@" -o "$games"
}

# A first teacher, from human games.
[ -f wthor.kfd ] || kifuforge ingest "$1" -o wthor.kfd
train human.kfm wthor.kfd --recipe network

# Each generation learns from the games of the last. They branch off human games, or begin at random.
play branched-1.kfd --model human.kfm --games 1000000 --seed 1 --openings wthor.kfd --random 1-4
train first.kfm branched-1.kfd --recipe "$recipes/teacher.toml" --init human.kfm

play random-2.kfd --model first.kfm --games 3000000 --seed 2 --random 6-14
train second.kfm random-2.kfd --recipe "$recipes/teacher.toml" --init first.kfm

play branched-3.kfd --model second.kfm --games 2000000 --seed 3 --openings wthor.kfd --random 1-4
play random-3.kfd --model second.kfm --games 1000000 --seed 4 --random 6-14
train shipped.kfm random-2.kfd branched-3.kfd random-3.kfd --recipe "$recipes/shipped.toml" --init second.kfm
