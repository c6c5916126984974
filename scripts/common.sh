# Shared by the scripts beside it, and by .ci/run.
# What scripts/run, build, test and package use must suit macOS's bash 3.2 and Git Bash too.
# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
case $OSTYPE in
darwin*) system=osx ;;
msys* | cygwin*) system=win ;;
*) system=linux ;;
esac
# need_libraries may change these.
way=apt
build=build

# shellcheck source=scripts/dependencies.sh
source "$root/scripts/dependencies.sh"

find_ruff() {
    command -v ruff || from_conda_forge ruff ruff
}

# The Python that the module is tested with. The system's may lack some of these packages.
find_python() {
    if [[ $way == conda ]]; then
        with_libraries python -c 'import sys; print(sys.executable, end="")'
        return
    fi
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
        echo "Skipping ruff: it is not installed, and could not be had from conda-forge" >&2
    fi
    mypy --strict --no-error-summary --config-file "$root/pyproject.toml" \
        --cache-dir "$root/.cache/mypy" "${sources[@]}"
}

# One compiler a core, as far as memory allows: a unit with Qt and VTK can take 1.5 GB.
compile_jobs() {
    local cores by_memory
    cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    by_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo 2>/dev/null || true)
    by_memory=${by_memory:-$cores}
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))}"
}

# configure PRESET [CMAKE ARGUMENT]...
configure() {
    with_libraries cmake -S "$root" --preset "$@" --log-level=WARNING >&2
}

# configure_release [CMAKE ARGUMENT]...
configure_release() {
    local prefix=$environment
    [[ $system != win ]] || prefix=$(cygpath --mixed "$environment/Library")
    [[ $way == apt ]] || set -- -DCMAKE_PREFIX_PATH="$prefix" "$@"
    configure release -B "$root/$build" -DTOROSCOPE_WINDOW=ON "$@"
}

# compile FOLDER [TARGET]...
compile() {
    local folder=$1
    shift
    with_libraries ninja -C "$root/$folder" -j "$(compile_jobs)" "$@" >&2
}

# With no need of the test packages, and without failing on a newer compiler's warnings. A tree
# that is already configured is left as it is, since changing its flags would rebuild everything.
configure_for_use() {
    need_libraries "${build_packages[@]}"
    if [[ ! -f $root/$build/build.ninja ]] ||
        grep -q "^TOROSCOPE_WINDOW:BOOL=OFF" "$root/$build/CMakeCache.txt"; then
        configure_release -DTOROSCOPE_TESTS=OFF -DTOROSCOPE_WERROR=OFF
    fi
}

# Builds the named targets, optimised.
build_for_use() {
    configure_for_use
    compile "$build" "$@" && return
    grep -qE '^TOROSCOPE_WERROR:[A-Z]+=ON' "$root/$build/CMakeCache.txt" || return 1
    echo "Trying again without treating warnings as errors" >&2
    configure_release -DTOROSCOPE_WERROR=OFF
    compile "$build" "$@"
}

# Warnings are errors only on Debian 12, where changes are checked. Every compiler has its own.
configure_for_tests() {
    local strict=OFF
    need_libraries "${build_packages[@]}" "${test_packages[@]}"
    if [[ $way == apt ]] && is_debian_12; then strict=ON; fi
    configure_release -DTOROSCOPE_TESTS=ON -DTOROSCOPE_WERROR=$strict -DTOROSCOPE_PYTHON=ON \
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
    local folder=$1
    shift
    with_libraries ctest --test-dir "$root/$folder" -j2 --output-on-failure --no-tests=error "$@"
}
