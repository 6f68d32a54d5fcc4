# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each job needs.

rules_packages=(
    cmake ninja-build fonts-play
    libglm-dev libexpected-dev libboost1.81-dev libfmt-dev nlohmann-json3-dev libtinygltf-dev libstb-dev libxsimd-dev
    libutfcpp-dev libenet-dev
)
import_packages=(
    libassimp-dev libtinyobjloader-dev libgeos-dev libmeshoptimizer-dev libsndfile1-dev libvorbis-dev libpugixml-dev
    zlib1g-dev libzstd-dev libopenexr-dev libwebp-dev libdraco-dev libbullet-dev libbullet-extras-dev
)
game_packages=(
    "${rules_packages[@]}" g++ binutils libcli11-dev libsdl2-dev libopenal-dev libegl-dev libgles-dev libgles2
    libegl-mesa0 libgl1-mesa-dri libcurl4-openssl-dev libimgui-dev "${import_packages[@]}"
)
server_packages=(libsqlite3-dev libpq-dev libssl-dev libboost-url1.81-dev zlib1g-dev)
# ccache is here, since adding it to a finished build has everything compiled again.
test_packages=(
    libgtest-dev libopengl-dev libgl-dev libx11-dev xvfb xdotool fonts-dejavu-core libbullet-dev ffmpeg locales
    openbox wmctrl x11-xkb-utils ccache
)
fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19 libcli11-dev libgtest-dev libbullet-dev)
package_packages=(dpkg-dev file)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
peer_packages=(libopenscenegraph-dev libfcl-dev libogre-1.12-dev)
comparison_packages=(blender chromium python3-numpy python3-pil)
check_packages=(
    "${package_packages[@]}" make doxygen g++-mingw-w64-x86-64-posix
    git clang-19 llvm-19 libclang-rt-19-dev clang-format-19 clang-tidy-22 clang-22 shellcheck postgresql
    flake8 mypy python3-numpy python3-pil python3-typeshed
    chromium chromium-driver firefox-esr webkit2gtk-driver
    g++-aarch64-linux-gnu qemu-user aapt android-framework-res default-jdk-headless
)
