# shellcheck shell=bash
# Finds or installs Emscripten. Source it after common.sh.

: "${root:?}"

# Sets $emcmake. The user's own SDK comes first, but for Debian 12's, which is too old for C++20.
need_emscripten() {
    local own emscripten binaryen
    own=$(emcc -dumpversion 2>/dev/null) || own=0
    if ((${own%%.*} >= 4)); then
        emcmake=$(command -v emcmake)
        return
    fi

    # Emscripten's package comes with a Binaryen that is too old for it, so a newer one has a prefix of its own.
    if ! emscripten=$(need_from_conda emscripten=4.0.9) || ! binaryen=$(need_from_conda binaryen=121); then
        die 1 "the web build needs Emscripten 4 on the PATH, and micromamba is missing or could not install it; see docs/web.md"
    fi
    # Its bin stays off the PATH, where its Clang, Node.js and Python would hide the system's.
    export EM_BINARYEN_ROOT=$binaryen EMSDK_PYTHON=$emscripten/bin/python3
    emcmake=$emscripten/lib/emscripten-4.0.9/emcmake
}

# Unpacks Debian's source package of meshoptimizer where cmake/HostHeaders.cmake looks for it. apt keeps its lists in a
# folder of our own, so this needs no root. Where it cannot be had, CMake says what the build then lacks.
want_simplifier_source() (
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/orrery/meshoptimizer scratch
    if [[ -e $folder/src/simplifier.cpp ]] || ! command -v apt-get >/dev/null; then return 0; fi
    echo "Fetching: the source of meshoptimizer, from Debian, into $folder" >&2
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || return 0
    mkdir -p lists/partial "$folder"
    local mirror
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >debian.list
    local apt=(apt-get -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$scratch"
        -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch")
    if quietly "${apt[@]}" update && quietly "${apt[@]}" source --download-only meshoptimizer; then
        tar --extract --file meshoptimizer_*.orig.tar.* --strip-components 1 --directory "$folder"
    fi
)

build_site() {
    need_packages "${rules_packages[@]:?}"
    need_emscripten
    want_simplifier_source
    quietly "$emcmake" cmake -S "$root" --preset wasm ${ORRERY_WERROR:+"-DORRERY_WERROR=$ORRERY_WERROR"} ||
        die 1 "CMake failed"
    build wasm site
}
