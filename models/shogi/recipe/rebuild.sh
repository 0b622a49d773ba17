#!/bin/sh
# Makes the shipped shogi model, as shipped.kfm in the current folder. Two cores take about 90 minutes.
# Usage: rebuild.sh FOLDER, with the professional games. After a stop, the same command goes on.
set -eu
network=$(dirname "$0")/network.toml

train() {
  model=$1
  shift
  [ -f "$model" ] || kifuforge train "$@" -o "$model"
}

# Every game branches off a professional one. The generation is its seed.
play() {
  [ -f "$1.kfd" ] ||
    kifuforge selfplay --seed "$1" --model "$2" --games "$3" --depth "${4:-2}" --openings pro.kfd -o "$1.kfd"
}

# A first teacher, from human moves.
[ -f pro.kfd ] || kifuforge ingest "$1" -o pro.kfd
train pro.kfm pro.kfd --set comparison.sampling-from-best=0

play 1 pro.kfm 50000
train network-1.kfm 1.kfd --init pro.kfm --recipe "$network" \
  --set network.width=256 --set network.row-rate=0.01 --set network.head-rate=0.01
play 2 network-1.kfm 60000

# The pairs learn from the scores of each generation, until they gain no more.
train pairs-2.kfm 1.kfd 2.kfd --init pro.kfm --recipe selfplay --set optimiser.fine-tuning=0.5
play 3 pairs-2.kfm 30000 3
play 4 pairs-2.kfm 100000
train pairs-4.kfm 3.kfd 4.kfd --init pairs-2.kfm --recipe selfplay
play 5 pairs-4.kfm 150000
train pairs-5.kfm 5.kfd --init pairs-4.kfm --recipe selfplay
train network-5.kfm 4.kfd 5.kfd --init pairs-5.kfm --recipe "$network"
play 6 network-5.kfm 150000
train pairs-6.kfm 6.kfd --init pairs-5.kfm --recipe selfplay
play 7 pairs-6.kfm 150000
train pairs-7.kfm 6.kfd 7.kfd --init pairs-6.kfm --recipe selfplay --set optimiser.fine-tuning=0.1

# A network learns what the pairs cannot.
train network-7.kfm 4.kfd 5.kfd 6.kfd 7.kfd --init pairs-7.kfm --recipe "$network" --set optimiser.epochs=3
play 8 network-7.kfm 250000
train shipped.kfm 7.kfd 8.kfd --init network-7.kfm --recipe "$network"
