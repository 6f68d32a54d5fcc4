#!/usr/bin/env bash
# Makes the animation at the top of the README. `./run animation` builds first.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"$bin/orrery" play tisado --autopilot --seed 1 --set StartLevel=4 --ticks 1200 --size 640x360 --video "$scratch/run.mp4"
# libwebp_anim would reuse blocks of the frame before, which shows in the sky.
ffmpeg -v error -y -ss 12.5 -i "$scratch/run.mp4" -an -vf fps=25 -c:v libwebp -quality 55 -loop 0 \
    "$root/docs/pictures/tisado.webp"
