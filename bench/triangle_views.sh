#!/usr/bin/env bash
# Times the tracers on the three standard triangle views, with their own materials. views.sh
# describes the arguments.

# shellcheck source=bench/views.sh
. "$(dirname "${BASH_SOURCE[0]}")/views.sh"

# Only a high sun reaches the floor of Sponza's court.
bench_view sponza gltf/Sponza/draco-webp/sponza_cd.glb 8.5,1.8,-0.3 -6,3,-0.3 --sun 0.3,1,0.12
bench_view apartment gltf/Apartment/meshopt/dream-apartment.glb 7,5,-4.4 7,0,-6
bench_view time_machine gltf/TimeMachine/draco/time_machine.optimized.glb -16,22,8 0,10,14
finish
