#!/usr/bin/env bats
# wythoff-mpi on one machine: it must do what the plain program does, and never hang.

# shellcheck disable=SC2154,SC2016 # run sets stderr; a rank's shell expands what is in quotes
load ../commands/common

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMP_NUM_THREADS=1
# Loopback and shared memory only, and memory that no limit on the size of files applies to.
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_shmem=sysv
# Otherwise every job that fails takes two seconds more.
export OMPI_MCA_odls_base_sigkill_timeout=0

# ranks COUNT ARGUMENT...: leaves each rank's process id in pid.RANK. Rank 1 first runs $ON_RANK_1.
ranks() {
    timeout -k 5 120 mpirun --oversubscribe --bind-to none -n "$1" bash -c '
        echo $$ >"$BATS_TEST_TMPDIR/pid.$OMPI_COMM_WORLD_RANK"
        ((OMPI_COMM_WORLD_RANK != 1)) || eval "$ON_RANK_1"
        exec "$@"' rank "$WYTHOFF-mpi" "${@:2}" </dev/null 3>&-
}

# fails_once CODE PART COMMAND...: as `fails`, and only one rank says so.
fails_once() {
    fails "$@"
    equal "$(grep -c "^wythoff: .*$2" <<<"$stderr")" 1
}

# signal_rank SIGNAL RANK COUNT KIB: signals one rank of an endless job once KIB are written, and
# sees that the job fails, and not by the time limit.
signal_rank() {
    ranks "$3" generate 1e13 -o t.wtb --resume 2>errors &
    local job=$! status=0
    wait_until has_grown t.wtb.partial "$4"
    kill "-$1" "$(<"$BATS_TEST_TMPDIR/pid.$2")"
    wait $job || status=$?
    ((status == 3 || status == 128 + $(kill -l "$1")))
    [[ ! -e t.wtb ]]
}

# plain_until FILE KIB: the plain program takes the endless job that far.
plain_until() {
    "$WYTHOFF" generate 1e13 -o "$1" --resume 2>errors 3>&- &
    local job=$!
    wait_until has_grown "$1.partial" "$2"
    kill $job
    wait $job || equal $? 143
}

kib() {
    echo $(($(stat -c %s "$1") / 1024))
}

@test "1, 2 and 3 ranks write the plain program's bytes" {
    # One strip; fewer strips than ranks in some rounds; and rounds of the largest size.
    for size in 1000 2e7 1e10; do
        for count in 1 2 3; do
            ranks $count generate $size -o t.wtb
            cmp t.wtb "$(table $size)"
            rm t.wtb
        done
    done
}

@test "so do ranks with threads, ranks with unequal threads, and a thin board" {
    ranks 2 generate 1e9 -o t.wtb --threads 3
    cmp t.wtb "$(table 1e9)"
    ON_RANK_1='export OMP_NUM_THREADS=4' ranks 3 generate 1e9 -o u.wtb
    cmp u.wtb "$(table 1e9)"
    ranks 3 generate 1e9 --rows 5e7 -o thin.wtb
    cmp thin.wtb "$(table 1e9 --rows 5e7)"
}

@test "ranks share a game of one beam, and write the plain sweep's bytes" {
    ON_RANK_1='export OMP_NUM_THREADS=2' ranks 3 generate 1e7 --rules maharaja -o t.wtb
    cmp t.wtb "$(table 1e7 --rules maharaja --solver sweep)"
    head -c $(($(kib t.wtb) * 600)) t.wtb >resumed.wtb.partial
    ranks 2 generate 1e7 --rules maharaja -o resumed.wtb --resume
    cmp resumed.wtb t.wtb
    ranks 2 generate 1000 --rules maharaja -o small.wtb
    cmp small.wtb "$(table 1000 --rules maharaja --solver sweep)"
    contains "$(ranks 2 verify --up-to 1e7 --rules fraenkel:2)" "correct"
}

@test "one rank finishes a game that turns out to have no narrow beam" {
    run -0 ranks 2 generate 3e5 --rules wythoff+leap:610,987 -o t.wtb
    equal "$(grep -c 'one rank goes on alone' <<<"$output")" 1
    cmp t.wtb "$(table 3e5 --rules wythoff+leap:610,987 --solver sweep)"
}

@test "only one rank prints" {
    equal "$(ranks 3 generate 1000 2>&1)" wythoff-1000.wtb
    equal "$(ranks 2 --version 2>&1)" "$(wythoff --version)"
    equal "$(ranks 2 verify --help 2>&1)" "$(wythoff verify --help)"
    fails_once 2 SIZE ranks 3 generate lots
}

@test "verify gives the plain program's verdict" {
    for count in 1 2 3; do
        equal "$(ranks $count verify "$(table 1e9)")" "$(wythoff verify "$(table 1e9)")"
    done
    for file in "$(table 1000)" "$(table 1e5 --rules fraenkel:2)" "$(table 1500 --layout dense)"; do
        equal "$(ranks 3 verify "$file")" "$(wythoff verify "$file")"
    done
    contains "$(ranks 2 verify "$(table 1e5 --rules maharaja)" --by checksums)" "is intact"
}

@test "verify finds a damaged block in each rank's share" {
    for sixths in 1 3 5; do
        cp "$(table 1e9)" t.wtb
        # The first bytes after a head, which only the rank that has the block reads.
        flip_byte t.wtb "$(PYTHONPATH=$ROOT/tests/format python3 -Bc "import read_table
offsets = [offset for offset, _ in read_table.Table('t.wtb').walk()]
print(offsets[len(offsets) * $sixths // 6] + 80)")"
        run -1 wythoff verify t.wtb
        fails_once 1 "${output#wythoff: }" ranks 3 verify t.wtb
    done
}

@test "verify finds pairs missing under valid checksums, in each rank's share" {
    for block in 0 18 36; do # of 37
        python3 -B "$ROOT/tests/format/drop_block.py" "$(table 1e8)" $block >t.wtb
        wythoff verify t.wtb --by checksums
        run -1 wythoff verify t.wtb
        contains "$output" "is wrong at"
        fails_once 1 "${output#wythoff: }" ranks 3 verify t.wtb
    done
}

@test "a check by rules gives the plain program's verdict" {
    for file in "$(table 3e6 --rules maharaja)" "$(table 1e5 --levels 2)" \
        "$(table 1e6 --rules maharaja+band:3)" \
        "$(table 2e5 --rules blocking:10)" "$(table 1000 --rules st:2,2)"; do
        equal "$(ranks 3 verify "$file")" "$(wythoff verify "$file")"
    done
}

@test "a check by rules names the first wrong position, whichever rank has it" {
    # Every later column is wrong too, so the ranks after that one fail as well.
    for job in "2e6 maharaja 40" "2e6 maharaja 64" "1e5 blocking:3 3" "1e6 blocking:4 60" \
        "3000 st:2,2 1"; do
        read -r size rules block <<<"$job"
        python3 -B "$ROOT/tests/format/drop_block.py" "$(table "$size" --rules "$rules")" "$block" >t.wtb
        run -1 wythoff verify t.wtb
        contains "$output" "is wrong at"
        fails_once 1 "${output#wythoff: }" ranks 3 verify t.wtb
    done
}

@test "verify --up-to shares a scratch file, and leaves none" {
    mkdir scratch
    equal "$(TMPDIR=$PWD/scratch ranks 3 verify --up-to 1e9)" "$(wythoff verify --up-to 1e9)"
    equal "$(find scratch -name 'wythoff*')" ""
}

@test "ranks that don't share a file system are told so" {
    mkdir elsewhere
    export ON_RANK_1='cd elsewhere'
    fails_once 2 "rank 1: can't write t.wtb.partial" ranks 2 generate 1e8 -o t.wtb
    equal "$(ls)" elsewhere
    cp "$(table 1e8)" t.wtb
    fails_once 2 "rank 1: can't open t.wtb" ranks 3 verify t.wtb
    cp "$(table 1000)" elsewhere/t.wtb
    fails_once 2 "rank 1: t.wtb is not the table that rank 0 has" ranks 3 verify t.wtb
    cd elsewhere
    ON_RANK_1='cd ..' fails_once 2 "can't open u.wtb" ranks 2 verify u.wtb
}

@test "after one rank's write fails, other ranks or the plain program finish the same table" {
    ON_RANK_1="ulimit -f $(($(kib "$(table 1e9)") / 3))" \
        fails_once 3 "rank 1: can't write t.wtb.partial: File too large" ranks 3 generate 1e9 -o t.wtb
    contains "$stderr" "generate --resume 1e9 -o t.wtb"
    [[ ! -e t.wtb ]]
    cp t.wtb.partial plain.wtb.partial
    run -0 ranks 2 generate 1e9 -o t.wtb --resume
    equal "$(grep -c 'resuming after .* KiB' <<<"$output")" 1
    cmp t.wtb "$(table 1e9)"
    wythoff generate 1e9 -o plain.wtb --resume
    cmp plain.wtb "$(table 1e9)"
}

@test "a killed or interrupted rank ends the job, and any number of ranks go on" {
    plain_until t.wtb 64
    for stop in "KILL 1 2" "KILL 0 3" "TERM 2 3" "INT 0 1"; do
        # shellcheck disable=SC2086 # three words
        signal_rank $stop $(($(kib t.wtb.partial) + 64))
        grep -q 'resuming after .*iB' errors
        [[ $stop == KILL* ]] || grep -q 'interrupted; solving was' errors
    done
    plain_until t.wtb $(($(kib t.wtb.partial) + 1))
    plain_until unbroken.wtb $(($(kib t.wtb.partial) + 1))
    cmp -n "$(stat -c %s t.wtb.partial)" t.wtb.partial unbroken.wtb.partial
}

@test "the ranks hold the lock against the plain program, and refuse its unfinished work" {
    ranks 2 generate 1e13 -o t.wtb 2>errors &
    job=$!
    wait_until has_grown t.wtb.partial 64
    run wythoff generate 1e13 -o t.wtb --resume
    kill "$(<"$BATS_TEST_TMPDIR/pid.0")"
    wait $job || true
    contains "$status $output" "2 wythoff: another run"
    fails_once 2 "unfinished work" ranks 2 generate 1e13 -o t.wtb
}

@test "what can't be spread is refused with the reason" {
    fails_once 2 "a sweep" ranks 2 generate 1000 --rules gdwn:1,2
    fails_once 2 "a sweep" ranks 2 generate 1000 --solver sweep
    fails_once 2 "values are" ranks 2 generate 100 --values grundy
    fails_once 2 "dense layout" ranks 2 generate 1000 --layout dense
    fails_once 2 "each column needs" ranks 2 verify --up-to 1000 --exhaustive
    fails_once 2 "a check of values" ranks 2 verify "$(table 100 --values grundy)"
    fails_once 2 "run query with the plain wythoff" ranks 2 query "$(table 1000)" 9 12
    equal "$(ls)" ""
}

@test "a rank with more threads than it has cores says how to unbind it" {
    run -0 taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" \
        mpirun --bind-to none -n 1 "$WYTHOFF-mpi" generate 1000 -o t.wtb --threads 2
    (($(getconf _NPROCESSORS_ONLN) == 1)) || contains "$output" "--bind-to none"
}

@test "verify goes on after a file that fails, even on one rank alone" {
    mkdir other
    cp "$(table 1000)" a.wtb
    cp a.wtb b.wtb
    cp b.wtb other
    ON_RANK_1='cd other' fails_once 2 "can't open a.wtb" ranks 2 verify a.wtb b.wtb gone b.wtb
    equal "$(grep -c 'b.wtb is correct' <<<"$output")" 2
}
