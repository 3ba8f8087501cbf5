#!/usr/bin/env bash
# Prints how much light more bounces add to realtime's two, in the standard views. walks.sh describes
# the arguments.

# shellcheck source=bench/walks.sh
. "$(dirname "${BASH_SOURCE[0]}")/walks.sh"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# shellcheck disable=SC2317
measure() {
    local bounces
    for bounces in 2 3 4 32; do
        "$luxel" render --size 320x180 --spp 64 "${@:2}" --bounces "$bounces" -o "$scratch/$bounces.pfm" || return
        echo "$bounces bounces: $("$luxel" compare "$scratch/$bounces.pfm" "$scratch/2.pfm" | grep bias)"
    done
}

for_each_walk measure
finish
