# Shared by the scripts beside it, and by .ci/run.
# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build ccache
    libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev zlib1g-dev libboost-dev
    libicu-dev libyaml-cpp-dev
    qt6-base-dev qt6-charts-dev libqt6opengl6-dev qt6-svg-dev qt6-qpa-plugins
    libvtk9-dev libgl1-mesa-dri fonts-dejavu-core
)
test_packages=(
    xvfb xauth ffmpeg chromium locales libgtest-dev libgmock-dev libbenchmark-dev
    python3 python3-dev pybind11-dev
)
sanitizer_packages=(clang-22 libclang-rt-22-dev)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck jq mypy)
fuzz_packages=(clang-19 libclang-rt-19-dev)

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Installs those of the named packages that are missing. Elsewhere than on Debian 12, lists them.
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ! is_debian_12; then
        echo "Toroscope needs your system's versions of these Debian 12 packages: ${missing[*]}" >&2
        return 0
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get update && apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One broken source fails the update, though the others may hold all that we need.
    "${as_root[@]}" apt-get update >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}" >&2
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

# from_conda_forge PROGRAM PACKAGE...
# For what Debian 12 lacks. Prints the program's path, or nothing if it cannot be had.
from_conda_forge() {
    local program=$1 home=$root/.cache/$1
    shift
    if [[ ! -x $home/bin/$program ]] && command -v micromamba >/dev/null; then
        echo "Installing $* into $home" >&2
        micromamba create --yes --quiet --prefix "$home" --override-channels \
            --channel conda-forge "$@" >&2 || true
    fi
    if [[ -x $home/bin/$program ]]; then echo "$home/bin/$program"; fi
}

find_ruff() {
    command -v ruff || from_conda_forge ruff ruff
}

# The Python that the module is tested with. The system's may lack some of these packages.
find_python() {
    from_conda_forge python python=3.11 pip scikit-build-core pandas gymnasium | grep . ||
        command -v python3
}

lint_python() {
    local ruff sources
    mapfile -t sources < <(find "$root"/{app,examples,scripts,tests} -name '*.py' -o -name '*.pyi')
    ruff=$(find_ruff)
    if [[ -n $ruff ]]; then
        "$ruff" check --quiet --no-cache "${sources[@]}"
        "$ruff" format --quiet --no-cache --diff "${sources[@]}"
    else
        echo "Skipping ruff: it is not installed, and micromamba is absent or could not fetch it" >&2
    fi
    mypy --strict --no-error-summary --config-file "$root/pyproject.toml" \
        --cache-dir "$root/.cache/mypy" "${sources[@]}"
}

# One compiler a core, as far as memory allows: a unit with Qt and VTK can take 1.5 GB.
compile_jobs() {
    local cores by_memory
    cores=$(nproc)
    by_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo 2>/dev/null || true)
    by_memory=${by_memory:-$cores}
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))}"
}

# configure PRESET [CMAKE ARGUMENT]...
configure() {
    cmake -S "$root" --preset "$@" --log-level=WARNING >&2
}

# compile FOLDER [TARGET]...
compile() {
    ninja -C "$root/$1" -j "$(compile_jobs)" "${@:2}" >&2
}

# Builds the named targets, optimised, with no need of the test packages and without failing on
# a newer compiler's warnings. A tree that is already configured is left as it is, since changing
# its flags would rebuild everything.
build_for_use() {
    need_packages "${build_packages[@]}"
    if [[ ! -f $root/build/build.ninja ]] ||
        grep -q "^TOROSCOPE_WINDOW:BOOL=OFF" "$root/build/CMakeCache.txt"; then
        configure release -DTOROSCOPE_WINDOW=ON -DTOROSCOPE_TESTS=OFF -DTOROSCOPE_WERROR=OFF
    fi
    compile build "$@" && return
    grep -qE '^TOROSCOPE_WERROR:[A-Z]+=ON' "$root/build/CMakeCache.txt" || return 1
    echo "Trying again without treating warnings as errors" >&2
    configure release -DTOROSCOPE_WERROR=OFF
    compile build "$@"
}

configure_for_tests() {
    need_packages "${build_packages[@]}" "${test_packages[@]}"
    configure release -DTOROSCOPE_TESTS=ON -DTOROSCOPE_WINDOW=ON -DTOROSCOPE_PYTHON=ON \
        -DPython_EXECUTABLE="$(find_python)"
}

# configure_sanitizer PRESET
configure_sanitizer() {
    need_packages "${build_packages[@]}" "${test_packages[@]}" "${sanitizer_packages[@]}"
    # The Python module is not built here, but the lint must know its flags.
    configure "$1" -DTOROSCOPE_PYTHON=ON -DPython_EXECUTABLE="$(find_python)"
}

# run_tests FOLDER [CTEST ARGUMENT]...
run_tests() {
    ctest --test-dir "$root/$1" -j2 --output-on-failure --no-tests=error "${@:2}"
}
