#!/usr/bin/env bash
# installed.sh BUILD SLANGC packs that build, and uses the packages as someone without the checkout would.
set -euo pipefail
build=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

validated() {
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_VALIDATE_SYNC=1 \
        VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC=1 "$@" 2>&1
}

# The library prints nothing, and the validation layer prints whatever it finds.
run_silently() {
    local output
    output=$(validated "$@") || fail "$*: $output"
    [[ -z $output ]] || fail "$* printed: $output"
}

# error_of PICTURE REFERENCE
error_of() {
    "$prefix/bin/luxel" compare "$1" "$2" --json | sed -n 's/.*"rel_mse": *\([^,}]*\).*/\1/p'
}

expect_less() {
    echo "$1: $2 < $3"
    awk "BEGIN { exit !($2 < $3) }" || fail "$1"
}

cpack --config "$build/CPackConfig.cmake" -B packages >cpack.log || fail "$(<cpack.log)"
mkdir prefix
prefix=$scratch/prefix
tar --extract --file packages/luxel-*.tar.gz --directory prefix --strip-components 1

dpkg-deb --extract packages/luxel_*.deb deb
diff --recursive --no-dereference deb/usr prefix || fail "the two packages differ"
depends=$(dpkg-deb --field packages/luxel_*.deb Depends)
for package in libvulkan1 libglm-dev libembree libopenexr libtbb; do
    [[ $depends == *"$package"* ]] || fail "the .deb does not depend on $package: $depends"
done

library=$(echo prefix/lib*/libluxel.so)
! grep --recursive --files-with-matches --fixed-strings -I "$checkout" prefix ||
    fail "those files name the checkout"
! readelf --dynamic prefix/bin/* "$library" | grep -E 'RPATH|RUNPATH' || fail "a search path is left"
# Of Luxel's own code. SPIRV-Tools, which is linked in, has debugging aids that print.
! nm --undefined-only --demangle "$build"/src/libluxel{,_host,_gpu}.a |
    grep -E ' (std::c(out|err|log)|std(out|err)|(__)?v?printf(_chk)?|puts|perror|_?exit|quick_exit|fmt::v[0-9]+::vprint)([@(]|$)' ||
    fail "the library can print or exit"

# Only one header brings Vulkan.
for header in prefix/include/luxel/*.hpp; do
    included=$("${CXX:-c++}" -std=c++20 -Iprefix/include -M "$header")
    [[ $header == */vulkan.hpp || $included != *vulkan* ]] || fail "$header includes Vulkan"
    [[ $included != *@(vulkan/vulkan.hpp|/fmt/|/tbb/)* ]] || fail "$header needs more than GLM"
done

cmake -S prefix/share/doc/luxel/examples -B examples -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" \
    "-DSLANGC=$2" --log-level WARNING
cmake --build examples
[[ $(VK_LOADER_DEBUG=layer validated prefix/bin/luxel devices) == *"Insert instance layer"*validation* ]] ||
    fail "the validation layer does not load"
run_silently examples/edit_and_render
run_silently examples/own_device yard.vox
run_silently examples/own_denoiser yard.vox

for picture in cli.png cli.pfm; do
    prefix/bin/luxel render yard.vox --size 320x180 --spp 16 --exposure 0 -o $picture
done
expect_less "the example's picture is the program's" "$(error_of yard.png cli.png)" 0.001
expect_less "the engine's picture is near it" "$(error_of own_device.png cli.png)" 0.02
expect_less "the example denoiser halves the error" \
    "$(error_of denoised.pfm cli.pfm)" "$(error_of noisy.pfm cli.pfm) / 2"
