# Shell functions that set up a Debian machine and build graft. The caller sets $root.
# Everything is printed to standard error, so that standard output stays graft's own.

solver_packages=(ninja-build libgecode-dev libboost-graph-dev zlib1g-dev
  libexpat1-dev libhwy-dev nlohmann-json3-dev libcli11-dev libeigen3-dev libjs-chart.js)
trainer_packages=(libtorch-dev libopenblas0-pthread libopenmpi-dev openmpi-bin)

# require_version NAME MINIMUM COMMAND...: exits unless COMMAND prints at least version MINIMUM.
require_version() {
  local name=$1 minimum=$2 version
  version=$("${@:3}" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | sed -n 1p) || true
  if printf '%s\n' "$minimum" "$version" | sort --version-sort --check=quiet; then return; fi
  echo "error: graft requires $name $minimum or later, but '$3' is ${version:+version }${version:-not installed}" >&2
  exit 1
}

install_packages() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere, CMake names what is missing.
  local missing=() package
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Abbrev}${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF -e "ii $package" -e "hi $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build_graft TARGET...: the trainer and the tests, with their packages, are added once asked for.
build_graft() {
  local build="$root/build" trainer=OFF tests=OFF
  local packages=("${solver_packages[@]}") everything=false
  if [[ "$*" == all || "$*" == graft-tests ]]; then everything=true; fi
  require_version CMake 4.4 cmake --version
  # Once the build is configured, CXX no longer selects the compiler.
  [[ -f "$build/CMakeCache.txt" ]] || require_version GCC 16 ${CXX:-c++} -dumpversion
  if $everything || [[ "$*" == *fzn-graft* ]]; then packages+=(minizinc); fi
  if $everything || [[ "$*" == *graft-torch* ]] || grep -qs '^GRAFT_TRAINER:BOOL=ON' "$build/CMakeCache.txt"; then
    trainer=ON
    packages+=("${trainer_packages[@]}")
  fi
  if $everything || grep -qs '^GRAFT_TESTS:BOOL=ON' "$build/CMakeCache.txt"; then
    tests=ON
    packages+=(doctest-dev python3 chromium)
  fi
  install_packages "${packages[@]}"

  mkdir -p "$build"
  (
    flock 9
    local cache="$build/CMakeCache.txt" generator=()
    [[ -f "$cache" ]] || generator=(-G Ninja)
    if [[ ! -f "$build/build.ninja" && ! -f "$build/Makefile" || -n "${GRAFT_CMAKE_FLAGS:-}" ]] ||
      ! grep -qs "^GRAFT_TRAINER:BOOL=$trainer" "$cache" ||
      ! grep -qs "^GRAFT_TESTS:BOOL=$tests" "$cache"; then
      cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING \
        -DGRAFT_TRAINER=$trainer -DGRAFT_TESTS=$tests ${GRAFT_CMAKE_FLAGS:-} >&2
    fi
    cmake --build "$build" --parallel "$(nproc)" --target "$@" |
      sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
  ) 9>"$build/.lock"
}
