# shellcheck shell=sh disable=SC2034
# The versions that the project requires, and the names of its tools. The environment may name
# others: `GCC=gcc-16 CLANG=clang scripts/test`. The Makefile reads this too, so it is plain sh.

GCC_RELEASE=16
CLANG_RELEASE=22
NODE_RELEASE=26

: "${GCC:=gcc}"
: "${CLANG:=clang-$CLANG_RELEASE}"
: "${CLANG_TIDY:=clang-tidy-$CLANG_RELEASE}"
: "${CLANG_FORMAT:=clang-format-$CLANG_RELEASE}"

# An option for clang's sanitizers, so that a report has names and lines without all of LLVM.
SYMBOLIZER=external_symbolizer_path=$(command -v addr2line)

# compiler_release COMPILER...: prints "GCC 12" or "clang 14", or nothing if it is neither.
compiler_release() {
    # clang poses as GCC 4, so it is asked about first.
    printf '#if __clang__\nis clang __clang_major__\n#elif __GNUC__\nis GCC __GNUC__\n#endif\n' |
        "$@" -E -P -x c - 2>/dev/null | sed -n 's/^is //p'
}

# require_compiler COMPILER...: fails, and prints why on one line, unless it is new enough.
require_compiler() (
    found=$(compiler_release "$@")
    case $found in
    GCC*) [ "${found#* }" -ge $GCC_RELEASE ] && return ;;
    clang*) [ "${found#* }" -ge $CLANG_RELEASE ] && return ;;
    *) found="neither, or doesn't run" ;;
    esac
    echo "wythoff is written in C23 and needs GCC $GCC_RELEASE or clang $CLANG_RELEASE, or later," \
        "but '$*' is $found. Get gcc from conda-forge or gcc.gnu.org, or Debian's" \
        "clang-$CLANG_RELEASE and libomp-$CLANG_RELEASE-dev, and name it in CC" \
        "(for Open MPI's mpicc, in OMPI_CC)"
    return 1
)

# require_node: the same, for the Node.js on PATH.
require_node() (
    found=$(node --version 2>/dev/null | sed -n 's/^v\([0-9]*\).*/\1/p')
    [ "${found:-0}" -ge $NODE_RELEASE ] && command -v npm >/dev/null && return
    echo "The page's tests need Node.js $NODE_RELEASE or later, with npm, but PATH has" \
        "${found:+Node.js }${found:-none}. Get nodejs from conda-forge or nodejs.org"
    return 1
)
