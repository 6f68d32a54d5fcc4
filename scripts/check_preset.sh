#!/usr/bin/env bash
# check_preset.sh debug|clang|sanitize|threads [--full]: the part of check.sh that builds and tests one preset.
#
# GCC and Clang, in Debug and Release, must all compute the same bits. In the quick check, the recorded replays show that
# for two of the builds, and the third has the tests of the server and of the layers that rules use.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"

preset=$1
rules_only=ON
[[ ${2:-} != --full ]] || rules_only=OFF

if [[ $rules_only == ON && ($preset == debug || $preset == clang) ]]; then
    configure "$preset" -DORRERY_RULES_ONLY=ON -DORRERY_BUILD_SERVER=OFF
    quietly build "$preset" verify-replays
    "build/$preset/bin/verify-replays" tests/replays/*.replay | diff tests/replays/expected.txt -
    exit
fi

batches=ON
[[ $preset != debug ]] || batches=OFF # so that each file is shown to compile alone
configure "$preset" -DORRERY_RULES_ONLY=$rules_only -DORRERY_BUILD_SERVER=ON -DORRERY_BATCHES=$batches
quietly build "$preset" all

# A leak is known to be a driver's only while the driver is loaded, so no library is let go.
echo 'int dlclose(void* library) { return !library; }' | clang-19 -x c -shared -fPIC -o "build/$preset/keep_libraries.so" -
[[ $preset != sanitize ]] || export LD_PRELOAD=$root/build/$preset/keep_libraries.so
export LSAN_OPTIONS="suppressions=$root/scripts/leaks.txt:print_suppressions=0"
export TSAN_OPTIONS="suppressions=$root/scripts/races.txt:halt_on_error=1"
chosen=()
# All that starts a thread: the workers, the culling, the packer, reloading, the score client and the server.
[[ $preset != threads ]] ||
    chosen=(-R '(^|/)(Workers|ParallelQuery|Collecting|Pack|Reloading|Online|Api|Http|Operating|Version1Database)[.]')
run_tests "$preset" "${chosen[@]}" --progress --quiet ||
    die 1 "tests failed; see build/$preset/Testing/Temporary/LastTest.log"
