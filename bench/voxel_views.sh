#!/usr/bin/env bash
# Times the tracers on the three standard voxel views. views.sh describes the arguments.

# shellcheck source=bench/views.sh
. "$(dirname "${BASH_SOURCE[0]}")/views.sh"

plain=(--voxel-size 1 --materials diffuse)
bench_view city vox/assembled/city.vox 483.8,294.5,453.6 50.4,16.4,50.4 "${plain[@]}"
bench_view pieta vox/misc/pieta.vox 240,363.5,147.6 25,95.4,16 "${plain[@]}"
bench_view study vox/bevy_vox_scene/study.vox 128.5,129.8,17.3 -11.3,3.2,-92.3 "${plain[@]}"
finish
