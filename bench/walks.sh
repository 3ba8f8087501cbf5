# shellcheck shell=bash
# The standard realtime views. It reads the arguments that views.sh describes.

# shellcheck source=bench/views.sh
. "$(dirname "${BASH_SOURCE[0]}")/views.sh"

# Calls `FUNCTION NAME OPTION...` for each view, or for those that VIEWS names.
for_each_walk() {
    local name view
    for name in ${VIEWS:-dawn noon dusk indoors city sponza}; do
        case $name in
        dawn) view=(--sun "0.9,0.15,0.4") ;;
        noon) view=(--sun "-0.2,1,0.3") ;;
        dusk) view=(--sun "-0.9,0.12,0.4") ;;
        indoors) view=(--camera room) ;;
        city) view=("$data/vox/assembled/city.vox" --voxel-size 1 --fov 53.13
            --eye "483.8,294.5,453.6" --look-at "50.4,16.4,50.4") ;;
        sponza) view=("$data/gltf/Sponza/draco-webp/sponza_cd.glb" --fov 53.13
            --eye "8.5,1.8,-0.3" --look-at "-6,3,-0.3" --sun "0.3,1,0.12") ;;
        *) echo "there is no view '$name'" >&2 && exit 2 ;;
        esac
        echo "== $name"
        "$1" "$name" "${view[@]}" --materials diffuse "${options[@]}" || status=$?
    done
}
