#!/usr/bin/env bash
# check_preset.sh debug|clang|sanitize|threads [--full]: the part of check.sh that builds and tests one preset.
#
# With --full that is every test. Without, it is the recorded replays, and the tests of the readers and the server.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"

preset=$1
if [[ ${2:-} != --full ]]; then
    rules_only=ON
    targets=(verify-replays test-rules-layers test-fuzz-targets test-server)
    chosen=(--label-regex "$(IFS='|' && echo "${targets[*]}")")
elif [[ $preset == threads ]]; then
    rules_only=OFF
    targets=(verify-replays test-{rules-layers,render,import,app-layers,programs,server,compat})
    # All that starts a thread: the workers, the culling, the packer, reloading, the score client and the server.
    chosen=(-R '(^|/)(Workers|ParallelQuery|Collecting|Pack|Reloading|Online|Api|Http|Operating|Version1Database)[.]')
else
    rules_only=OFF
    targets=(all)
    chosen=()
fi

batches=ON
[[ $preset != debug ]] || batches=OFF # so that each file is shown to compile alone
configure "$preset" -DORRERY_RULES_ONLY=$rules_only -DORRERY_BUILD_SERVER=ON -DORRERY_BATCHES=$batches
quietly build "$preset" "${targets[@]}"

# A leak is known to be a driver's only while the driver is loaded, so no library is let go.
echo 'int dlclose(void* library) { return !library; }' | clang-19 -x c -shared -fPIC -o "build/$preset/keep_libraries.so" -
[[ $preset != sanitize ]] || export LD_PRELOAD=$root/build/$preset/keep_libraries.so
export LSAN_OPTIONS="suppressions=$root/scripts/leaks.txt:print_suppressions=0"
export TSAN_OPTIONS="suppressions=$root/scripts/races.txt:halt_on_error=1"
"build/$preset/bin/verify-replays" tests/replays/*.replay | diff tests/replays/expected.txt -
run_tests "$preset" "${chosen[@]}" --progress --quiet ||
    die 1 "tests failed; see build/$preset/Testing/Temporary/LastTest.log"
