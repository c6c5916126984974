# Installs what the scripts need, through apt or conda-forge. Part of common.sh.
# shellcheck shell=bash disable=SC2034,SC2154 # it shares variables with common.sh

# A name that ends in ? is a package on only some systems, and is left out on the others.
build_packages=(
    g++ cmake ninja-build ccache
    libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev zlib1g-dev libboost-dev
    libicu-dev libyaml-cpp-dev
    qt6-base-dev qt6-charts-dev 'libqt6opengl6-dev?' qt6-svg-dev 'qt6-svg-plugins?'
    qt6-qpa-plugins qt6-wayland libvtk9-dev libgl1-mesa-dri libegl-mesa0 fonts-dejavu-core
)
test_packages=(
    xvfb xauth ffmpeg 'chromium?' locales libgtest-dev libgmock-dev libbenchmark-dev
    python3 python3-dev pybind11-dev
)
sanitizer_packages=(clang-22 libclang-rt-22-dev)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck jq mypy)
fuzz_packages=(clang-19 libclang-rt-19-dev)
oldest_versions=('g++=4:12' 'cmake=3.25' 'qt6-base-dev=6.4')

# Every checkout shares it.
environment=${XDG_CACHE_HOME:-$HOME/.cache}/toroscope/conda

has() {
    command -v "$1" >/dev/null
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

as_root() {
    if ((EUID == 0)); then "$@"; else has sudo && sudo "$@"; fi
}

# The version of a package that apt would install, if it has one.
apt_version() {
    LC_ALL=C apt-cache -o APT::Cmd::Pattern-Only=true policy "$1" |
        sed -n 's/^  Candidate: \([0-9]\)/\1/p'
}

missing_packages() {
    local name package
    for name in "$@"; do
        package=${name%\?}
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]] || continue
        if [[ $name == "$package" || -n $(apt_version "$package") ]]; then echo "$package"; fi
    done
}

update_apt() {
    [[ -z ${apt_is_updated:-} ]] || return 0
    apt_is_updated=yes
    # One broken source fails the update, though the others may hold all that we need.
    as_root apt-get update >&2 || true
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    local missing
    if ! has apt-get; then
        echo "This needs your system's versions of these Debian packages: ${*%\?}" >&2
        return 0
    fi
    missing=$(missing_packages "$@" | xargs)
    [[ -n $missing ]] || return 0
    if ! as_root true; then
        echo "As root, run: apt-get update && apt-get install $missing" >&2
        return 1
    fi
    update_apt
    missing=$(missing_packages "$@" | xargs)
    echo "Installing $missing" >&2
    # shellcheck disable=SC2086 # a list of names
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing >&2
}

# Prints why apt cannot supply the named packages, or nothing if it can.
apt_obstacle() {
    local oldest
    has apt-get || { echo "This system has no apt" && return; }
    if [[ -n $(missing_packages "$@") ]] && ! as_root true; then
        echo "Only root can install what is missing ($(missing_packages "$@" | xargs))"
        return
    fi
    for oldest in "${oldest_versions[@]}"; do
        [[ -n $(apt_version "${oldest%=*}") ]] || update_apt
        if ! dpkg --compare-versions "$(apt_version "${oldest%=*}")" ge "${oldest#*=}"; then
            echo "apt has no ${oldest%=*} of version ${oldest##*[=:]} or later"
            return
        fi
    done
}

# unpack_packages FOLDER PACKAGE...
# For Debian packages that are better not installed. The folder appears whole or not at all.
unpack_packages() (
    folder=$1
    shift
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch" "$folder.part"' EXIT
    # apt downloads as a user of its own.
    ((EUID != 0)) || chown _apt "$scratch"
    cd "$scratch" || exit
    apt-get download "$@" >&2 || { apt-get update && apt-get download "$@"; } >&2
    mkdir -p "$folder.part"
    for package in ./*.deb; do
        dpkg-deb --extract "$package" "$folder.part"
    done
    mv "$folder.part" "$folder"
)

# Their installers often put only a shell function on the PATH, and name the program in a variable.
find_conda() {
    type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | sed -n 1p || true
}

# conda_install FOLDER PACKAGE...
conda_install() {
    local verb=create
    [[ ! -f $1/conda-meta/history ]] || verb=install
    echo "Installing from conda-forge into $1: ${*:2}" >&2
    "$(find_conda)" "$verb" --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2
}

# Makes the environment, or brings it up to date with environment.yml.
need_environment() {
    local packages
    packages=$(sed -n -e '1,/^dependencies:/d' -e "s/sel($system): //" -e 's/^  - \([^ ]*\)$/\1/p' \
        "$root/environment.yml")
    [[ $packages != "$(cat "$environment/toroscope-packages" 2>/dev/null)" ]] || return 0
    # shellcheck disable=SC2086 # a list of names
    conda_install "$environment" $packages
    echo "$packages" >"$environment/toroscope-packages"
}

# from_conda_forge PROGRAM PACKAGE...
# For what Debian 12 lacks. Prints the program's path, or nothing if it cannot be had.
from_conda_forge() {
    local program=$1 home=$root/.cache/$1
    shift
    if [[ ! -x $home/bin/$program && -n $(find_conda) ]]; then conda_install "$home" "$@" || true; fi
    if [[ -x $home/bin/$program ]]; then echo "$home/bin/$program"; fi
}

# need_libraries PACKAGE...
# Installs those Debian packages, or else the conda-forge environment. Sets `way` to apt or conda,
# and `build` to the folder to build in. `build` belongs to the way that was first to use it.
need_libraries() {
    local reason cache=$root/build/CMakeCache.txt
    if grep -qs '^CMAKE_PREFIX_PATH:.*/toroscope/conda' "$cache"; then
        reason="The build folder was made with conda-forge"
    else
        if [[ ${TOROSCOPE_CONDA:-0} != 0 ]]; then
            reason="TOROSCOPE_CONDA is set"
        else
            reason=$(apt_obstacle "$@")
        fi
        if [[ -z $reason ]]; then
            need_packages "$@"
            return
        fi
        [[ ! -f $cache ]] || build='build-conda'
    fi
    if [[ -z $(find_conda) ]]; then
        echo "$reason, so Toroscope's libraries must come from conda-forge." >&2
        echo "Install micromamba, mamba or conda, which need no root, and run this again." >&2
        exit 1
    fi
    way=conda
    need_environment
}

# Runs a command with the compiler and the libraries that need_libraries chose.
with_libraries() {
    local conda
    if [[ $way == apt ]]; then
        "$@"
    else
        conda=$(find_conda)
        # conda would hold back the output until the end.
        [[ ${conda##*/} != conda* ]] || set -- --no-capture-output "$@"
        "$conda" run --prefix "$environment" "$@"
    fi
}
