# shellcheck shell=bash
# Finds or installs Emscripten. Source it after common.sh.

: "${root:?}"

# Sets $emcmake. The user's own SDK comes first, but for Debian 12's, which is too old for C++20.
need_emscripten() {
    local own tools=${XDG_CACHE_HOME:-$HOME/.cache}/orrery
    own=$(emcc -dumpversion 2>/dev/null) || own=0
    if ((${own%%.*} >= 4)); then
        emcmake=$(command -v emcmake)
        return
    fi

    # Emscripten's package comes with a Binaryen that is too old for it, so a newer one has a prefix of its own.
    local package prefix
    for package in emscripten=4.0.9 binaryen=121; do
        prefix=$tools/${package/=/-}
        [[ ! -e $prefix/installed ]] || continue
        command -v micromamba >/dev/null ||
            die 1 "the web build needs Emscripten 4 on the PATH, or micromamba to install it with; see docs/web.md"
        echo "Installing: $package, from conda-forge, into $prefix" >&2
        rm -rf "$prefix"
        quietly micromamba create --yes --prefix "$prefix" --channel conda-forge "$package" ||
            die 1 "micromamba could not install $package"
        touch "$prefix/installed"
    done
    # Its bin stays off the PATH, where its Clang, Node.js and Python would hide the system's.
    export EM_BINARYEN_ROOT=$tools/binaryen-121 EMSDK_PYTHON=$tools/emscripten-4.0.9/bin/python3
    emcmake=$tools/emscripten-4.0.9/lib/emscripten-4.0.9/emcmake
}

build_site() {
    need_packages "${rules_packages[@]:?}"
    need_emscripten
    quietly "$emcmake" cmake -S "$root" --preset wasm ${ORRERY_WERROR:+"-DORRERY_WERROR=$ORRERY_WERROR"} ||
        die 1 "CMake failed"
    build wasm site
}
