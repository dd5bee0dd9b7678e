# Sourced by the scripts beside it. `need_packages NAME...` installs the Debian packages that are missing, or names
# them on other systems.

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
RUN_PACKAGES=(libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)
TEST_PACKAGES=(xvfb xdotool x11-apps x11-xkb-utils pulseaudio pulseaudio-utils libasound2-plugins ffmpeg
    weston vulkan-validationlayers valgrind)

need_packages() {
    if ! command -v cargo >/dev/null; then
        echo "error: cargo was not found. Install Rust 1.95 or later, with rustup for example." >&2
        return 1
    fi
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ $(uname) == Linux ]]; then
            echo "note: this needs your system's equivalents of these Debian packages: $*" >&2
        fi
        return 0
    fi

    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source fails the update, though the others may well have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2; then
        echo "error: install these packages, then run this again: ${missing[*]}" >&2
        return 1
    fi
}
