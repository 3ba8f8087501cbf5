# shellcheck shell=bash
# The steps that ./run, ./check and scripts/lint share. A step with nothing to do is silent.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
tools=$root/.tools
# Any preset in CMakePresets.json. All but the first build into build-PRESET.
preset=${LUXEL_PRESET:-release}
build=$root/build
[[ $preset == release ]] || build+=-$preset

# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"

# Runs a step while no other script does, and keeps it off the caller's input and output.
set_up() {
    mkdir -p "$tools"
    {
        flock 9
        # A compiler cache's server would hold on to the lock.
        "$@" 9>&-
    } 9>"$tools/lock" </dev/null >&2
}

# prepend VARIABLE PATH
prepend() {
    export "$1=$2${!1:+:${!1}}"
}

need_slang() {
    have slangc && return 0
    install_tool from_pypi slang --no-deps "$slang_wheel" ||
        fail "no Slang compiler. Give pip access to PyPI, or put the Vulkan SDK's slangc on PATH"
    prepend PATH "$tools/slang/slangtorch/bin"
}

configure() {
    apt_install "${build_packages[@]}" || exit 1
    case $preset in asan | tsan | fuzz) apt_install "${sanitizer_packages[@]}" || exit 1 ;; esac
    have cmake || fail "no CMake. Install your system's equivalents of: ${build_packages[*]}"
    need_slang

    local cache=$build/CMakeCache.txt slangc options=()
    slangc=LUXEL_SLANGC:FILEPATH=$(command -v slangc)
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
        options=(--fresh)
    elif [[ -f $build/build.ninja ]] && grep -qxF "$slangc" "$cache"; then
        return 0
    fi
    say "configuring $build"
    cmake -S "$root" --preset "$preset" --log-level WARNING "-D$slangc" "${options[@]}" ||
        fail "CMake failed. The build needs these, or their equivalents: ${build_packages[*]}"
}

build_target() {
    configure
    cmake --build "$build" --target "$1" |
        sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d' ||
        fail "the build failed"
}

# Starting a driver can take a second, so a GPU is remembered until the machine or its devices change.
has_gpu() {
    local machine stamp=$tools/gpu-seen devices
    machine="$HOSTNAME $(</proc/sys/kernel/random/boot_id) $(echo /dev/nvidia[0-9]* /dev/dri/*)"
    [[ -f $stamp && $(<"$stamp") == "$machine" ]] && return 0
    devices=$("$build/luxel" devices 2>/dev/null) || return 1
    # Only a usable device has a line of tracers.
    awk '$1 == "kind" { kind = $2 } $1 == "tracers" && kind != "cpu" { found = 1 } END { exit !found }' \
        <<<"$devices" && echo "$machine" >"$stamp"
}

drivers_are_chosen() {
    [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]]
}

# Adds to the system's drivers, so a GPU is still preferred.
need_lavapipe() {
    drivers_are_chosen && return 0
    install_tool from_conda_forge lavapipe "$lavapipe_package" || return 1
    local manifests=("$tools"/lavapipe/share/vulkan/icd.d/lvp_icd.*.json)
    [[ ${VK_ADD_DRIVER_FILES:-} == *"${manifests[0]}"* ]] || prepend VK_ADD_DRIVER_FILES "${manifests[0]}"
}

# A GPU's driver if there can be one, else lavapipe. Needs luxel to be built.
need_driver() {
    drivers_are_chosen && return 0
    if ! is_installed lavapipe "$lavapipe_package"; then
        has_gpu && return 0
        if compgen -G '/dev/dri/renderD*' >/dev/null; then
            apt_install "$mesa_package" && has_gpu && return 0
        fi
    fi
    need_lavapipe
}

need_validation_layer() {
    [[ -n ${VK_ADD_LAYER_PATH:-} ]] && return 0
    install_tool from_conda_forge validation "$validation_package" || return 1
    # The layer loads only from the library path, and needs a newer C++ library than Debian's. Links
    # to those two keep the rest of conda's libraries from hiding the system's.
    local prefix=$tools/validation
    mkdir -p "$prefix/links"
    ln -sf "$prefix"/lib/{libVkLayer_khronos_validation.so,libstdc++.so.6} "$prefix/links"
    prepend LD_LIBRARY_PATH "$prefix/links"
    prepend VK_ADD_LAYER_PATH "$prefix/share/vulkan/explicit_layer.d"
}
