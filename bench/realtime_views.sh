#!/usr/bin/env bash
# Walks the realtime profile through the standard views. walks.sh describes the arguments. With
# REPORTS set, each view's pictures are kept too, in a folder of its name.

# shellcheck source=bench/walks.sh
. "$(dirname "${BASH_SOURCE[0]}")/walks.sh"

# shellcheck disable=SC2317
walk() {
    local outputs=()
    if [[ ${REPORTS:-} ]]; then
        mkdir -p "$REPORTS/$1"
        outputs=(--report "$REPORTS/$1.json" --pictures "$REPORTS/$1")
    fi
    "$luxel" bench --mode realtime "${outputs[@]}" "${@:2}"
}

for_each_walk walk
finish
