#!/usr/bin/env bash
# fetched.sh FOLDER [CMAKE_OPTION...] builds a project in FOLDER that pulls this checkout's HEAD with
# FetchContent, deletes the sources, and renders. It builds the whole library, so CI does not run it.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
mkdir -p "$1"
cd "$1"

cmake -S "$here/fetching" -B . -G Ninja -DCMAKE_BUILD_TYPE=Release "${@:2}" \
    "-DREPOSITORY=file://$(git -C "$here" rev-parse --show-toplevel)" \
    "-DCOMMIT=$(git -C "$here" rev-parse HEAD)"
cmake --build .
if ninja -t targets all | grep -E '^(luxel_cli|luxel_view|[a-z]+_tests):'; then
    echo "FAILED: the project builds more than the library" >&2
    exit 1
fi
rm -rf _deps/luxel-src _deps/luxel-subbuild
./edit_and_render
echo "rendered $PWD/yard.png"
