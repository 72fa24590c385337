#!/usr/bin/env bats
# What someone whose compiler or Node.js is too old is told, and who may still use an old one.

load ../commands/common

setup() {
    enter_test_folder
    source "$ROOT/scripts/toolchain.sh"
    mkdir bin
    export PATH=$PWD/bin:$PATH
    # Set-up must not get as far as either.
    program apt-get "echo \"\$*\" >>'$PWD/apt.log'"
    program sudo 'exit 1'
}

# program NAME SHELL-CODE: puts it first on PATH.
program() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# pretend_gcc RELEASE, pretend_clang RELEASE: makes gcc-is-RELEASE or clang-is-RELEASE.
pretend_gcc() {
    program "gcc-is-$1" "exec $GCC -U__GNUC__ -D__GNUC__=$1 \"\$@\""
}

pretend_clang() {
    program "clang-is-$1" "exec $CLANG -U__clang_major__ -D__clang_major__=$1 \"\$@\""
}

build() {
    MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/build" "$@"
}

@test "make refuses an older compiler in one line, before it compiles anything" {
    pretend_gcc 15
    pretend_clang 21
    for refusal in "gcc-is-15' is GCC 15" "clang-is-21' is clang 21" "absent' is neither, or doesn't run"; do
        run -2 build -k -j4 CC="${refusal%%\'*}"
        equal "${#lines[@]}" 1
        contains "$output" "needs GCC 16 or clang 22, or later, but '$refusal. Get gcc from conda-forge"
    done
    [[ -z $(find . -name '*.o') ]]
}

@test "so it does an older compiler behind mpicc" {
    pretend_gcc 12
    run -2 build MPICC=gcc-is-12 "$PWD"/build/obj/{src/base/bits.o,tools/wythoff-mpi/world.o}
    contains "$output" "'gcc-is-12' is GCC 12"
    [[ -e build/obj/src/base/bits.o ]]
}

@test "a later compiler is accepted" {
    pretend_gcc 100
    pretend_clang 23
    require_compiler gcc-is-100
    require_compiler clang-is-23
}

@test "installing what is already built needs no new compiler" {
    pretend_gcc 12
    build BUILD="$(realpath --relative-to="$ROOT" "$(dirname "$WYTHOFF")")" CC=gcc-is-12 install PREFIX="$PWD/prefix"
    cmp prefix/bin/wythoff "$WYTHOFF"
}

@test "set-up says which compiler to get, and installs nothing" {
    pretend_gcc 12
    for what in build test; do
        CC=gcc-is-12 run -1 "$ROOT/scripts/setup" $what </dev/null
        equal "${#lines[@]}" 1
        contains "$output" "needs GCC 16 or clang 22, or later, but 'gcc-is-12' is GCC 12. Get gcc from"
    done
    [[ ! -e apt.log ]]
}

@test "set-up says which GCC and Node.js the tests need, and doesn't ask Debian for them" {
    pretend_gcc 12
    program node 'echo v25.9.0'
    GCC=gcc-is-12 run -1 "$ROOT/scripts/setup" </dev/null
    contains "$output" "need GCC 16 or later, with OpenMP and the sanitizers, but 'gcc-is-12' is GCC 12"
    contains "$output" "need Node.js 26 or later, with npm, but PATH has Node.js 25. Get nodejs from"
    run ! grep -Ew 'gcc|nodejs|npm' apt.log
}

@test "package.json asks for the same Node.js" {
    grep -qF "\"node\": \">=$NODE_RELEASE\"" "$ROOT/tests/browser/package.json"
}

@test "a program in older C, or in C++, includes the header and links" {
    printf '#include <wythoff.h>\nint main(void) { return !wythoff_version(); }\n' >program
    for compiler in "$GCC" "$CLANG"; do
        for standard in c99 c11 c23 c++11 c++23; do
            $compiler -std=$standard -Wall -Wextra -Wpedantic -Werror -I"$ROOT/src" -x "${standard%??}" program \
                -L"$(dirname "$WYTHOFF")" -lwythoff -o linked
        done
    done
}
