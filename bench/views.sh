# shellcheck shell=bash
# What the scripts of standard views share. It reads their arguments:
#
#   DATA_FOLDER LUXEL [BENCH_OPTION...]
#
# Later options win, so any setting can be replaced. With REPORTS set to a folder, each view's JSON
# is written there.
set -euo pipefail

if (($# < 2)); then
    echo "usage: $0 DATA_FOLDER LUXEL [BENCH_OPTION...]" >&2
    exit 2
fi
data=$1
luxel=$2
options=("${@:3}")
status=0

# bench_view NAME FILE EYE LOOK_AT [BENCH_OPTION...]
bench_view() {
    local name=$1 file=$2 eye=$3 look_at=$4
    echo "== $name"
    "$luxel" bench --mode reference "$data/$file" --eye "$eye" --look-at "$look_at" \
        --fov 53.13 --size 1920x1080 --spp 32 --bounces 8 --roulette off \
        --sun 0.5,0.8,0.35 --sun-irradiance 3 --sun-radius 0 --sky 0.5,0.6,0.8 --ground off \
        "${@:5}" ${REPORTS:+--report "$REPORTS/$name.json"} "${options[@]}" || status=$?
}

# Exits with the status of the last view that failed.
finish() {
    exit "$status"
}
