#!/usr/bin/env bash
# check.sh [--full]: what CI adds to the tests. `./run check` installs what it needs and builds first.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
# shellcheck source=scripts/emscripten.sh
source "$root/scripts/emscripten.sh"
cd "$root"

echo "== clang-format"
source_files '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror || die 1 "run ./run format"
echo "== shellcheck"
source_files run .ci/run '*.sh' | xargs -0 shellcheck --external-sources
echo "== eslint and tsc"
command -v npm >/dev/null || need_packages npm
quietly npm ci --no-audit --no-fund
npx eslint .
for project in . packaging/web packaging/web/worker; do npx tsc --project $project; done
echo "== what each release promised is unedited"
for release in tests/compat/*/; do
    (cd "$release" && find . -type f ! -name SHA256SUMS | LC_ALL=C sort | xargs sha256sum | diff SHA256SUMS -) ||
        die 1 "$release must not change"
done
echo "== PostgreSQL"
postgres=$(find /usr/lib/postgresql -name initdb | sort -V | tail -n 1)
ORRERY_POSTGRES_BIN=${postgres%/*} run_tests release -R '/Postgres' --progress
echo "== Android's manifest"
tests/android/package.sh
echo "== the site"
quietly build_site
echo "== replays on x86-64, arm64 and wasm"
need_emscripten
quietly build wasm verify-replays
configure arm64
quietly build arm64 verify-replays
"$bin/verify-replays" tests/replays/*.replay | diff tests/replays/expected.txt -
qemu-aarch64 build/arm64/bin/verify-replays tests/replays/*.replay | diff tests/replays/expected.txt -
node build/wasm/bin/verify-replays.cjs tests/replays/*.replay | diff tests/replays/expected.txt -
echo "== Chromium"
node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.mjs
echo "== the reference"
doxygen docs/Doxyfile
echo "== a game of one's own"
tests/package/own_game.sh
echo "== clang-tidy"
if [[ ${1:-} == --full ]]; then ORRERY_FULL_CHECK=1 scripts/tidy.sh; else scripts/tidy.sh; fi

if [[ ${1:-} == --full ]]; then
    echo "== replays on Windows, under Wine"
    need_packages "${windows_packages[@]}"
    configure windows
    quietly build windows verify-replays
    WINEPREFIX=$root/build/windows/wine WINEDEBUG=-all wine build/windows/bin/verify-replays.exe tests/replays/*.replay |
        diff --strip-trailing-cr tests/replays/expected.txt -
    echo "== long searches"
    ORRERY_FULL_CHECK=1 run_tests release -R '^Pipe[.]|^Mishungerstanding/Levels[.]|^RandomInputs[.]'
    GALLIUM_NOOP=1 ORRERY_FULL_CHECK=1 run_tests release -R '/RandomScreens[.]' # which shades no pixel
    echo "== fuzzing"
    scripts/fuzz.sh all 20
fi

for preset in debug clang sanitize ${1:+threads}; do
    echo "== $preset"
    scripts/check_preset.sh "$preset" "$@"
done
