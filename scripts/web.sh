#!/usr/bin/env bash
# web.sh SOURCE BUILD [CMAKE_ARGUMENT...]: builds a game's project with Emscripten. Its target `web` runs this.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
# shellcheck source=scripts/emscripten.sh
source "$root/scripts/emscripten.sh"

unset MAKEFLAGS MAKELEVEL MFLAGS # of the build that is running this one
need_emscripten
want_simplifier_source
quietly "$emcmake" cmake -S "$1" -B "$2" -DCMAKE_BUILD_TYPE=MinSizeRel "${@:3}" || die 1 "CMake failed"
cmake --build "$2" --parallel "$jobs"
