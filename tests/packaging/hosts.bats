#!/usr/bin/env bats
# The library inside other programs, on GCC's and on LLVM's OpenMP. host.c has the scenes.
# The two builds use link-time optimisation, as distributions do, so that is tested here too.

load ../commands/common
load header

# build NAME MAKE-ARGUMENT...
build() {
    make -s -C "$ROOT" BUILD="$BATS_FILE_TMPDIR/$1" "${@:2}"
}

setup_file() {
    source "$ROOT/scripts/toolchain.sh"
    build gcc CC="$GCC" CFLAGS='-O0 -g -flto=auto -ffat-lto-objects'
    build clang CC="$CLANG" CFLAGS='-O0 -flto -Werror'
    cc -D_GNU_SOURCE -Wall -Wextra -Werror -I"$ROOT/src" "$BATS_TEST_DIRNAME/host.c" -pthread -ldl \
        -o "$BATS_FILE_TMPDIR/host"
}

# play SCENE
play() {
    for compiler in gcc clang; do
        mkdir $compiler
        (cd $compiler && "$BATS_FILE_TMPDIR/host" "$BATS_FILE_TMPDIR/$compiler/libwythoff.so" "$1")
    done
}

@test "a child and a grandchild work on several threads, and so does the parent afterwards" {
    play fork
}

@test "so does a child of another thread" {
    play fork-in-a-thread
}

@test "so does a child that was forked during another thread's call" {
    play fork-beside-a-call
}

@test "a child doesn't keep the lock of a job that has stopped" {
    play resume-beside-a-child
}

@test "dlclose leaves OpenMP's threads their code, and the library loads again" {
    play unload
}

@test "a write past ulimit is an error, not a signal, and the job resumes" {
    play write-past-the-limit
    cmp gcc/t.wtb "$(table 1e5 --rules gdwn:1,2)"
}

@test "link-time optimisation gives a working program, and an archive with only the header's names" {
    for built in "$BATS_FILE_TMPDIR"/{gcc,clang}; do
        contains "$("$built/wythoff" verify --up-to 999999)" "381,967"
        equal "$(exported "$built/libwythoff.a")" "$(declared "$ROOT/src/wythoff.h")"
    done
}

@test "the memory check knows the stacks of either runtime" {
    big_stacks() {
        ulimit -v 1048576
        GOMP_STACKSIZE=512M "$1/wythoff" generate 1e8 --threads 4
    }
    for built in "$BATS_FILE_TMPDIR"/{gcc,clang}; do
        fails 3 "1.5 GiB of memory with the stacks of 4 threads" big_stacks "$built"
    done
}
