#!/usr/bin/env bash
# android.sh PROJECT BUILD: builds the debug APK and the release bundle, or names what is missing. BUILD is where the
# Gradle project writes. docs/android.md has the steps.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

[[ -d ${ANDROID_HOME:-} ]] || die 1 "the Android SDK is missing: set ANDROID_HOME to it (see docs/android.md)"
missing=()
for part in 'platforms;android-36' 'ndk;28.2.13676358' 'cmake;3.31.6'; do
    [[ -d $ANDROID_HOME/${part/;//} ]] || missing+=("'$part'")
done
((${#missing[@]} == 0)) || die 1 "parts of the Android SDK are missing; run: sdkmanager ${missing[*]}"
command -v gradle >/dev/null || die 1 "Gradle is missing: put version 8.13 on the PATH (see docs/android.md)"

if [[ -n ${ORRERY_KEYSTORE:-} ]]; then
    [[ -f $ORRERY_KEYSTORE ]] || die 1 "ORRERY_KEYSTORE names $ORRERY_KEYSTORE, which is not a file"
    [[ -n ${ORRERY_KEYSTORE_PASSWORD:-} ]] || die 1 "ORRERY_KEYSTORE_PASSWORD is not set"
    [[ $ORRERY_KEYSTORE == /* ]] || ORRERY_KEYSTORE=$PWD/$ORRERY_KEYSTORE
else
    echo "ORRERY_KEYSTORE is not set, so the bundle will not be signed." >&2
fi

gradle --project-dir "$1" assembleDebug bundleRelease
find "$2/outputs" -name '*.apk' -o -name '*.aab'
