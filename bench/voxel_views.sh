#!/usr/bin/env bash
# Times the tracers on the three standard voxel views.
#
#   bench/voxel_views.sh DATA_FOLDER LUXEL [BENCH_OPTION...]
#
# Later options win, so any setting here can be replaced. With REPORTS set to a folder, each view's
# JSON is written there.
set -euo pipefail

if (($# < 2)); then
    echo "usage: $0 DATA_FOLDER LUXEL [BENCH_OPTION...]" >&2
    exit 2
fi
data=$1
luxel=$2
options=("${@:3}")
status=0

view() {
    local file=$1 eye=$2 look_at=$3 name
    name=$(basename "$file" .vox)
    echo "== $name"
    "$luxel" bench "$data/vox/$file" --eye "$eye" --look-at "$look_at" \
        --voxel-size 1 --fov 53.13 --size 1920x1080 --spp 32 --bounces 8 --roulette off \
        --materials diffuse --sun 0.5,0.8,0.35 --sun-irradiance 3 --sun-radius 0 \
        --sky 0.5,0.6,0.8 --ground off \
        ${REPORTS:+--report "$REPORTS/$name.json"} "${options[@]}" || status=$?
}

view assembled/city.vox 483.8,294.5,453.6 50.4,16.4,50.4
view misc/pieta.vox 240,363.5,147.6 25,95.4,16
view bevy_vox_scene/study.vox 128.5,129.8,17.3 -11.3,3.2,-92.3
exit "$status"
