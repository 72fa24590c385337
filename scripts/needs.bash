# shellcheck shell=bash disable=SC2034
# What the build and the tests need, how to tell that it is there, and its Debian packages.
# It looks for the program or the header, never the package, so any other installation counts.

source scripts/toolchain.sh

BUILD_NEEDS=()
TEST_NEEDS=()
CROSS_NEEDS=()
declare -A PACKAGES=() PROBES=()

# need build|test|cross NAME PACKAGES PROBE...
# Where Debian 12's package is too old, PACKAGES is empty, and a probe that fails says what to get.
need() {
    [[ $1 == build ]] && BUILD_NEEDS+=("$2")
    [[ $1 != cross ]] && TEST_NEEDS+=("$2")
    [[ $1 != test ]] && CROSS_NEEDS+=("$2")
    PACKAGES[$2]=$3
    PROBES[$2]=$(printf '%q ' "${@:4}")
}

has() {
    eval "${PROBES[$1]}" >/dev/null 2>&1
}

# missing NAME...: prints those that aren't there, a line each.
missing() {
    local name
    for name; do
        has "$name" || echo "$name"
    done
}

# links COMPILER HEADER [FLAG...]
links() {
    local program status
    program=$(mktemp) || return
    # shellcheck disable=SC2086 # each may hold several words
    printf '#include <%s>\nint main(void) { return 0; }\n' "$2" |
        $1 ${CPPFLAGS-} -x c - -o "$program" ${LDFLAGS-} "${@:3}"
    status=$?
    rm -f "$program"
    return $status
}

# Debian's NumPy is for Debian's Python, which need not be the first on PATH.
has_numpy() {
    python3 -c 'import numpy' || /usr/bin/python3 -c 'import numpy'
}

# The Python package is built and tested with Debian's Python, unless PYTHON names another.
PYTHON=${PYTHON:-/usr/bin/python3}

# has_modules MODULE...: without importing them, which would take seconds.
has_modules() {
    "$PYTHON" -c 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))' "$@"
}

# require_gcc: fails, and says why, unless GCC names a GCC that is new enough, with its runtimes.
require_gcc() {
    local found
    # shellcheck disable=SC2086 # it may hold several words
    found=$(compiler_release $GCC)
    [[ $found == GCC* ]] && ((${found#* } >= GCC_RELEASE)) &&
        links "$GCC" omp.h -fopenmp -fsanitize=address,undefined -static-lib{a,ub}san 2>/dev/null &&
        return
    echo "The tests need GCC $GCC_RELEASE or later, with OpenMP and the sanitizers, but '$GCC' is" \
        "${found:-missing}. Get gcc from conda-forge or gcc.gnu.org, and name it in GCC"
    return 1
}

LLVM=$CLANG_RELEASE

# shellcheck disable=SC2086 # CC may hold several words
need build cc           ''                               require_compiler ${CC:-cc}
need build make         make                             command -v make
need build libc         libc6-dev                        links "${CC:-cc}" stdio.h
need build objcopy      binutils                         command -v objcopy
need build zlib         zlib1g-dev                       links "${CC:-cc}" zlib.h -lz
need build gmp          libgmp-dev                       links "${CC:-cc}" gmp.h -lgmp
need build libpng       libpng-dev                       links "${CC:-cc}" png.h -lpng
need test  gcc          ''                               require_gcc
need test  clang        "clang-$LLVM libomp-$LLVM-dev"   links "$CLANG" omp.h -fopenmp -flto
need test  clang-rt     "libclang-rt-$LLVM-dev"          links "$CLANG" stdio.h -fsanitize=fuzzer-no-link,address -lstdc++
need test  cmocka       libcmocka-dev                    links "${CC:-cc}" stdio.h -lcmocka
need test  bats         bats                             command -v bats
need test  git          git                              command -v git
need test  pkg-config   pkg-config                       command -v pkg-config
need test  groff        groff-base                       command -v groff
need test  locales      locales                          test -e /usr/share/i18n/locales/de_DE
need test  python       python3                          command -v python3
need test  numpy        python3-numpy                    has_numpy
need test  cffi         'python3-cffi python3-numpy'     has_modules cffi pycparser numpy
need test  pip          'python3-pip python3-setuptools python3-wheel' has_modules pip setuptools wheel venv
need test  matplotlib   python3-matplotlib               has_modules matplotlib
need test  pytest       python3-pytest                   has_modules pytest
need test  mpi          'openmpi-bin libopenmpi-dev'     links mpicc mpi.h
need test  chromium     chromium-headless-shell          command -v chromium-headless-shell chromium
need test  firefox      firefox-esr                      command -v firefox-esr firefox
need test  node         ''                               require_node
need test  clang-format "clang-format-$LLVM"             command -v "$CLANG_FORMAT"
need test  clang-tidy   "clang-tidy-$LLVM"               command -v "$CLANG_TIDY"
need test  shellcheck   shellcheck                       command -v shellcheck
need test  flake8       flake8                           command -v flake8
need test  mypy         mypy                             command -v mypy
need cross qemu         qemu-user                        command -v qemu-s390x
need cross aarch64      'binutils-aarch64-linux-gnu libc6-dev-arm64-cross libgcc-12-dev-arm64-cross' \
                        links "$CLANG --target=aarch64-linux-gnu" stdio.h
need cross s390x        'binutils-s390x-linux-gnu libc6-dev-s390x-cross libgcc-12-dev-s390x-cross' \
                        links "$CLANG --target=s390x-linux-gnu" stdio.h
CROSS_NEEDS+=(clang)

# This one comes from npm, not from Debian. It is stale once the lock file has changed.
PROBES[node-modules]='test tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json'
