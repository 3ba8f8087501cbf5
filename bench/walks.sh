# shellcheck shell=bash
# The standard realtime views. It reads the arguments that views.sh describes.

# shellcheck source=bench/views.sh
. "$(dirname "${BASH_SOURCE[0]}")/views.sh"

# Calls `FUNCTION NAME OPTION...` for each view, or for those that VIEWS names. The first seven have
# diffuse materials, and the rest full ones.
for_each_walk() {
    local name view
    local city=("$data/vox/assembled/city.vox" --voxel-size 1 --fov 53.13
        --eye "483.8,294.5,453.6" --look-at "50.4,16.4,50.4")
    local sponza=("$data/gltf/Sponza/draco-webp/sponza_cd.glb" --fov 53.13 --sun "0.3,1,0.12")
    local full=(--materials full) dark=(--sun none --sky none)
    for name in ${VIEWS:-dawn noon dusk indoors city terrain sponza day night night-city room study galleries}; do
        case $name in
        dawn) view=(--sun "0.9,0.15,0.4") ;;
        noon) view=(--sun "-0.2,1,0.3") ;;
        dusk) view=(--sun "-0.9,0.12,0.4") ;;
        indoors) view=(--camera room) ;;
        city) view=("${city[@]}") ;;
        sponza) view=("${sponza[@]}" --eye "8.5,1.8,-0.3" --look-at "-6,3,-0.3") ;;
        day) view=("${full[@]}") ;;
        night) view=("${full[@]}" "${dark[@]}") ;;
        night-city) view=("${city[@]}" "${full[@]}" "${dark[@]}") ;;
        room) view=(--camera room "${full[@]}") ;;
        study) view=("$data/vox/bevy_vox_scene/study.vox" --voxel-size 1 --fov 53.13
            --eye "128.5,129.8,17.3" --look-at "-11.3,3.2,-92.3" "${full[@]}") ;;
        galleries) view=("${sponza[@]}" --eye "8.5,5.9,3.6" --look-at "-6,5.6,2.4" "${full[@]}") ;;
        terrain) view=("$(dirname "${BASH_SOURCE[0]}")/terrain.json") ;;
        *) echo "there is no view '$name'" >&2 && exit 2 ;;
        esac
        echo "== $name"
        "$1" "$name" --materials diffuse "${view[@]}" "${options[@]}" || status=$?
    done
}
