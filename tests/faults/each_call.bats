#!/usr/bin/env bats
# Each allocation, open, read, write, fsync, close and rename fails in turn, in each command.
# shellcheck disable=SC2086 # a job is a list of words

load ../commands/common
load ../commands/proofs

READING="alloc open read write close"
WRITING="alloc open read write fsync close rename"

setup() {
    enter_test_folder
    export OMP_NUM_THREADS=1
    cp "$(table 150 --values grundy,depth)" values.wtb
    cp "$(table 300 --rules gdwn:1,2)" beams.wtb
}

# stopped_by KINDS ARGUMENT...: besides passing the checks, these are the kinds that can stop it.
stopped_by() {
    local kinds
    echo "wythoff ${*:2}"
    kinds=$(python3 -S "$BATS_TEST_DIRNAME/each_call.py" "$WYTHOFF" "${@:2}" <<<"${TYPED-}")
    equal "$kinds" "$1"
}

@test "generate, with each solver, over an older table" {
    for job in 3e6 '3e5 --rules maharaja+band:2' '100 --rules blocking:3' '60 --rules splythoff' \
        '50 --rules leap:0,1' '60 --layout dense' '40 --values grundy,depth' \
        '30 --rules splythoff --values grundy'; do
        stopped_by "$WRITING" generate $job -o beams.wtb
    done
}

@test "generate and verify on three threads" {
    stopped_by "$WRITING" generate 130 --values grundy --threads 3 -o beams.wtb
    stopped_by "$READING" verify beams.wtb --threads 3
}

@test "generate --resume" {
    head -c 600 "$(table 5e6)" >new.wtb.partial
    stopped_by "$WRITING" generate 5e6 --resume -o new.wtb
}

@test "verify, by each method" {
    stopped_by "$READING" verify values.wtb
    stopped_by "$READING" verify beams.wtb --exhaustive
    stopped_by "$READING" verify "$(table 60 --rules blocking:3 --layout dense)"
    stopped_by "$READING" verify "$(table 60 --rules blocking:4)"
    stopped_by "$READING" verify --up-to 1000
}

@test "query" {
    TYPED=$'9 12\n3 5\n149 140\n140 2' stopped_by "$READING" query values.wtb --format json
    TYPED=$'9 12\n1e30 2^99' stopped_by "alloc read write close" query --formula --format csv
    stopped_by "$READING" query beams.wtb 9 12
}

@test "info, analyze and diff" {
    stopped_by "$READING" info values.wtb
    stopped_by "$READING" analyze values.wtb
    stopped_by "$READING" diff values.wtb "$(table 60 --layout dense)"
}

@test "export, over an older file and to standard output" {
    echo older >out
    stopped_by "$WRITING" export values.wtb --format npy --value depth --window 120,120,20,20 -o out
    stopped_by "$READING" export beams.wtb --format pairs
    stopped_by "$READING" export beams.wtb --format bfile --sequence partner
    stopped_by "$READING" export values.wtb --format bfile --sequence diagonal --value grundy
}

@test "plot and page" {
    echo older | tee out.png out.svg out.html
    stopped_by "$WRITING" plot values.wtb --value grundy --pixels 200 -o out.png
    stopped_by "$WRITING" plot beams.wtb --pixels 200 -o out.svg
    stopped_by "$WRITING" page --size 8 -o out.html
}

# A proof takes thousands of allocations. SAMPLE=0 fails every one, in about a minute.
sample_the_calls() {
    export SAMPLE=${SAMPLE:-16}
}

@test "prove, from a guess and from a conjecture, over an older proof" {
    sample_the_calls
    cp "$(proof wythoff)" old.wtp
    nim_automaton >nim.txt
    stopped_by "$WRITING" prove --rules nim --numeration base:2 -o old.wtp
    stopped_by "$WRITING" prove --rules nim --automaton nim.txt -o old.wtp
}

@test "each command that reads a proof" {
    sample_the_calls
    cp "$(proof nim)" nim.wtp
    stopped_by "$READING" verify nim.wtp
    stopped_by "$READING" query nim.wtp 9 1e30
    stopped_by "$READING" diff "$(table 60 --rules nim)" nim.wtp
    stopped_by "$READING" export nim.wtp --format walnut-script
    stopped_by "$READING" export nim.wtp --format pairs --window 1e9,1e9,5,5
}

@test "play" {
    TYPED=$'hint\nlosing\n4 6\nundo\nquit' stopped_by "$READING" play values.wtb --start 5,7 --first human
    TYPED=quit stopped_by "$READING" play --size 8 --start 5,7 --first computer
}

@test "the shim does notice memory and a file that are never released" {
    printf '#include <stdlib.h>\n#include <unistd.h>\nint main(void) { return !malloc(1) || dup(1) < 0; }\n' |
        "${CC:-cc}" -fno-builtin -x c - -o leaky
    FAULT_LOG=log LD_PRELOAD=$(dirname "$WYTHOFF")/shim.so ./leaky
    equal "$(cat log)" $'held by ./leaky\nheld a file'
}
