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
[[ ${1:-} != --full ]] || export ORRERY_POSTGRES_BIN=${postgres%/*} # for the other presets too
echo "== Android's manifest"
tests/android/package.sh
echo "== the site"
quietly build_site
need_emscripten
quietly build wasm verify-replays

# clang-tidy needs those two builds. It runs beside the checks below, in whatever time they leave a core idle.
set -m # which gives it a process group, to be ended by
ORRERY_FULL_CHECK=${1:+1} nice -n 19 scripts/tidy.sh </dev/null >build/tidy.log 2>&1 &
tidy=$!
set +m
trap 'kill -- -$tidy 2>/dev/null || true' EXIT

echo "== replays on x86-64, arm64 and wasm"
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
echo "== sanitize"
scripts/check_preset.sh sanitize "$@"
echo "== clang-tidy"
wait $tidy || { cat build/tidy.log >&2 && exit 1; }
trap - EXIT

[[ ${1:-} != --full ]] || scripts/check_long.sh
