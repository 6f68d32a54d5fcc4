#!/usr/bin/env bash
# check.sh [--full]: what CI adds to the tests. `./run check` installs what it needs and builds first.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
# shellcheck source=scripts/emscripten.sh
source "$root/scripts/emscripten.sh"
cd "$root"

full=${1:+1}
postgres=$(find /usr/lib/postgresql -name initdb | sort -V | tail -n 1)

check_text() {
    source_files '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror || die 1 "run ./run format"
    source_files run .ci/run '*.sh' | xargs -0 shellcheck --external-sources
    source_files '*.py' | xargs -0 /usr/bin/flake8 --max-line-length 125
    source_files 'scripts/*.py' 'src/*.py' 'tools/*.py' |
        xargs -0 /usr/bin/mypy --strict --ignore-missing-imports --cache-dir "$root/build/mypy"
    command -v npm >/dev/null || need_packages npm
    quietly npm ci --no-audit --no-fund
    npx eslint .
    for project in . packaging/web packaging/web/worker scripts/reference; do npx tsc --project $project; done
}

check_releases() {
    for release in tests/compat/*/; do
        (cd "$release" && find . -type f ! -name SHA256SUMS | LC_ALL=C sort | xargs sha256sum | diff SHA256SUMS -) ||
            die 1 "$release must not change"
    done
}

build_for_the_web() {
    quietly build_site
    need_emscripten
    quietly build wasm verify-replays verify-in-page sumo_site
}

# check_hashes TARGET COMMAND... also saves each run at 20 ticks, in build/saved/TARGET.
check_hashes() {
    rm -rf "build/saved/$1"
    mkdir -p "build/saved/$1"
    "${@:2}" --save "build/saved/$1" tests/replays/*.replay | diff tests/replays/expected.txt -
    "${@:2}" --collision-scenes | diff tests/scenes/expected.txt -
    diff -r build/saved/native "build/saved/$1"
}

check_processors() {
    configure arm64
    quietly build arm64 verify-replays
    check_hashes native "$bin/verify-replays"
    check_hashes arm64 qemu-aarch64 build/arm64/bin/verify-replays
    check_hashes wasm node build/wasm/bin/verify-replays.cjs
    "$bin/verify-replays" --resume build/saved/wasm tests/replays/*.replay | diff tests/replays/expected.txt -
    node build/wasm/bin/verify-replays.cjs --resume build/saved/native tests/replays/*.replay |
        diff tests/replays/expected.txt -
}

check_browsers() {
    if ! command -v geckodriver >/dev/null; then
        geckodriver=$(need_from_conda geckodriver=0.37.1) ||
            die 1 "the tests of Firefox need geckodriver, or micromamba to install it"
        PATH=$PATH:$geckodriver/bin
    fi
    node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.mjs
}

stage "clang-format, shellcheck, Flake8, mypy, ESLint and tsc" check_text
stage "what each release promised is unedited" check_releases
stage "the site" build_for_the_web

# clang-tidy needs that build too. It runs beside the stages below, in whatever time they leave a core idle.
set -m # which gives it a process group, to be ended by
ORRERY_FULL_CHECK=$full stage clang-tidy nice -n 19 scripts/tidy.sh </dev/null >build/tidy.log 2>&1 &
tidy=$!
set +m
trap 'kill -- -$tidy 2>/dev/null || true' EXIT

ORRERY_POSTGRES_BIN=${postgres%/*} stage "PostgreSQL" run_tests release -R '/Postgres' --progress
[[ -z $full ]] || export ORRERY_POSTGRES_BIN=${postgres%/*} # for the other presets too
stage "Android's manifest" tests/android/package.sh
stage "the reference" doxygen docs/Doxyfile
stage "replays, snapshots and collision scenes on x86-64, arm64 and wasm" check_processors
ORRERY_FULL_CHECK=$full stage "Chromium, Firefox and WebKit" check_browsers
stage "a game of one's own" tests/package/own_game.sh "$@"
stage "sanitize" scripts/check_preset.sh sanitize "$@"

echo "== waiting for clang-tidy"
wait $tidy || { cat build/tidy.log >&2 && exit 1; }
trap - EXIT
tail -n 1 build/tidy.log

[[ -z $full ]] || stage "the long checks" scripts/check_long.sh
