#!/usr/bin/env bash
# fuzz.sh [TARGET] [SECONDS]: runs one of the libFuzzer targets in tests/fuzz/, or all in turn, for a minute each unless
# told otherwise. What a run learns is kept in build/fuzz/corpus/, and the next one goes on from there.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"

mapfile -t targets < <(sed -n 's/^ *add_fuzz_target(\([a-z_]*\).*/\1/p' tests/fuzz/CMakeLists.txt | sort)
target=${1:-all}
seconds=${2:-60}
[[ $# -le 2 && $seconds =~ ^[1-9][0-9]*$ ]] || die 2 "./run fuzz takes a target and a number of seconds, not \"$*\""
if [[ $target != all ]]; then
    [[ " ${targets[*]} " == *" $target "* ]] || die 2 "there is no fuzz target \"$target\"; there are: all ${targets[*]}"
    targets=("$target")
fi

need_packages "${rules_packages[@]}" "${server_packages[@]}" "${fuzz_packages[@]}"
configure fuzz
# Saves wait for the disk, which memory spares them.
[[ ! -w /dev/shm ]] || export TMPDIR=${TMPDIR:-/dev/shm}
export UBSAN_OPTIONS=print_stacktrace=1

for target in "${targets[@]}"; do
    quietly build fuzz "fuzz-$target"
    program=build/fuzz/bin/fuzz-$target corpus=build/fuzz/corpus/$target log=build/fuzz/$target.log
    finding=build/fuzz/$target.finding
    mkdir -p "$corpus"
    [[ ! -d tests/fuzz/findings/$target ]] || cp "tests/fuzz/findings/$target"/* "$corpus"
    rm -f "$finding"
    limits=(-timeout=20 -malloc_limit_mb=512)
    if ! "$program" "--seeds=$corpus" "$corpus" "${limits[@]}" -max_total_time="$seconds" -max_len=8192 \
        -entropic_scale_per_exec_time=1 -close_fd_mask=2 -print_final_stats=1 -exact_artifact_path="$finding" \
        >"$log" 2>&1; then
        [[ -f $finding ]] || die 1 "fuzz-$target did not start; see $log"
        "$program" "${limits[@]}" "$finding" || true # again, with the reader's own messages
        die 1 "fuzz-$target failed on $finding; see $log. Once it is mended, keep it in tests/fuzz/findings/$target/"
    fi
    echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs, and no finding"
done
