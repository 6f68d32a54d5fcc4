#!/usr/bin/env bash
# tidy.sh [FILE...]: runs clang-tidy over the source files, after a release build and one for the web.
#
# A file that passed is not checked again until it, one of the project's headers that it includes, its flags, the
# configuration or clang-tidy changes. Only contents count, so a fresh clone shares the cache.
#
# The path-sensitive analyser runs in its shallow mode, which is several times quicker. ORRERY_FULL_CHECK=1 has it deep.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/orrery/tidy

depth=shallow
[[ -z ${ORRERY_FULL_CHECK:-} ]] || depth=deep
precompiled=$root/build/tidy.pch

# Other people's headers, which are not checked, and take a third of the time to parse.
precompile() {
    printf '#include <%s>\n' algorithm array chrono cmath filesystem functional map memory optional span string tuple \
        variant vector boost/pfr/core.hpp glm/glm.hpp glm/gtc/quaternion.hpp tl/expected.hpp >build/tidy.hpp
    clang++-22 -std=c++20 -O3 -DNDEBUG -ffp-contract=off -fpch-instantiate-templates build/tidy.hpp -o "$precompiled"
}

# command_of FILE FOLDER prints the line of that build's database which compiles the file, alone or in a batch.
command_of() {
    local batches source
    mapfile -t batches < <(sed -n 's/^ *"file": "\(.*\/Unity\/.*\)",\?$/\1/p' "$2/compile_commands.json")
    source=$(grep -lF "\"$root/$1\"" /dev/null "${batches[@]}" | head -n 1) || source=$root/$1
    source=$(grep -m 1 -F -- "-c $source\"" "$2/compile_commands.json") || return
    echo "${source% -c *} -c $root/$1\""
}

tidy_one() {
    local file=$1 folder=build command object key flags=()
    if [[ $file == *_windows.cpp ]]; then # which no build here has
        folder=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
        quietly clang-tidy-22 --quiet "$file" -- --target=x86_64-w64-mingw32 -std=c++20 -Iinclude \
            -isystem build/wasm/host-headers -isystem "$folder" -isystem "$folder/x86_64-w64-mingw32"
        return
    fi
    command_of "$file" $folder >/dev/null || folder=build/wasm
    command=$(command_of "$file" $folder) || die 1 "$file is not in the build"
    object=$(sed -E 's/.* -o ([^ ]+) .*/\1/' <<<"$command")
    key=$(
        {
            clang-tidy-22 --version | head -n 1
            echo "$depth ${command//"$root"/}"
            source_files '*.clang-tidy' "$file" | xargs -0 cat
            cd $folder
            ninja -t deps "$object" | sed -n 's/^    //p' | grep -vE '^/usr/|[.](cpp|cxx)$' | xargs -r -d '\n' cat
        } | sha256sum | cut -d ' ' -f 1
    )
    [[ ! -e $cache/$key ]] || return 0
    if [[ $folder == build/wasm ]]; then # what em++ adds by itself
        local sysroot
        sysroot=$(sed -n 's/^CMAKE_INSTALL_PREFIX:PATH=//p' $folder/CMakeCache.txt)
        flags=(--target=wasm32-unknown-emscripten "--sysroot=$sysroot" "-isystem$sysroot/include/compat")
        flags=("${flags[@]/#/--extra-arg=}" --removed-arg=-msse2)
    elif [[ -f $precompiled ]]; then
        flags=(--extra-arg=-include-pch "--extra-arg=$precompiled")
    fi
    flags+=(--removed-arg=-Wno-subobject-linkage --extra-arg={-Xclang,-analyzer-config,-Xclang,"mode=$depth"})
    database=$(mktemp -d)
    trap 'rm -r "$database"' EXIT
    echo "[{\"directory\": \"$root/$folder\", \"file\": \"$root/$file\", $command}]" >"$database/compile_commands.json"
    quietly clang-tidy-22 -p "$database" --quiet "${flags[@]}" "$file"
    touch "$cache/$key"
}

mkdir -p "$cache"
if (($# == 1)); then
    tidy_one "$1"
    exit
fi
trap 'rm -f "$precompiled"' EXIT
precompile
if (($# > 1)); then
    printf '%s\0' "$@" | xargs -0 -n 1 -P "$jobs" scripts/tidy.sh
else
    # Those under libraries/ only have other people's code compiled.
    source_files '*.cpp' ':!src/*/libraries/*' | xargs -0 -n 1 -P "$jobs" scripts/tidy.sh || die 1 "clang-tidy found faults"
fi
