"""Wythoff's own game."""
import math
import os
import random
import shutil
import sys
from pathlib import Path

from .programs import WYTHOFF, with_mpi
from .queries import write_queries
from .report import at_most, faster, report, slower
from .timing import against, in_turns, measure, time_shares, wythoff, yardstick


def bench_wythoff() -> None:
    mex = yardstick("mex 1e10")
    generate, verify, one_thread = in_turns(
        "generate 1e10 -o 1e10.wtb", "verify 1e10.wtb", "generate 1e10 -o 1e10.wtb --threads 1",
        runs=31)
    faster("generate 1e10", generate, mex, 10, 30)
    faster("verify 1e10", verify, mex, 30, 100)
    at_most("its file", os.path.getsize("1e10.wtb") / 1e6, "MB", 20, 5)
    faster("generate 1e10, two threads against one", generate, one_thread, 1.5, 1.9)
    for name, job in (("generate", "generate {0} -o {0}.wtb"), ("verify", "verify {0}.wtb"),
                      ("verify --up-to", "verify --up-to {0}")):
        large, small = in_turns(job.format("1e11"), job.format("1e10"))
        slower(f"{name}, 1e11 against 1e10", large, small, 13, None)
        at_most(f"{name} 1e11, memory", large.mib, "MiB", 64, 16)

    wythoff("generate 1000 -o 1000.wtb")
    large, small = in_turns("query 1e10.wtb 4000000001 6472135957", "query 1000.wtb 401 648",
                            runs=200)
    slower("one query, 1e10 against 1000", large, small, 2, 1.1)
    numbers = [random.randrange(3819660113) for _ in range(100_000)]
    lowers = [(k + math.isqrt(5 * k * k)) // 2 for k in numbers]
    queries = write_queries([(x, x + k) for x, k in zip(lowers, numbers)], 10**10)
    for form, must, aim in ("outcome", 3, 30), ("json", 1, 10):
        cost = wythoff(f"query 1e10.wtb --format {form}", stdin=queries)
        faster(f"100,000 queries, {form}", cost, mex, must, aim)


def bench_staircase() -> None:
    generate = "generate 1e11 -o 1e11.wtb"
    theirs, [ours] = against(generate)
    faster("generate 1e11, against the baseline", ours, theirs, 1.3, 3)
    making = time_shares(generate, output="1e11.wtb")
    for name, shares in ("generate", making), ("verify", time_shares("verify 1e11.wtb")):
        report(f"{name} 1e11, what only one thread can do", f"{shares.alone * 1000:.2f} ms",
               100 * shares.alone / shares.in_all, "% of CPU time", 0.2, 0.02, higher=False)
    report("generate 1e11, the system's writing", f"{making.writing * 1000:.2f} ms",
           100 * making.writing / making.in_all, "% of CPU time", None, None, higher=False)


def bench_diff() -> None:
    wythoff("generate 1e10 -o 1e10.wtb", runs=1)
    shutil.copy("1e10.wtb", "copy.wtb")
    theirs, [ours] = against("diff 1e10.wtb copy.wtb")
    faster("diff of equal tables 1e10, against the baseline", ours, theirs, 20, 100)


def bench_long() -> None:
    if not shutil.which("mpirun"):
        sys.exit("these rows need Open MPI; scripts/setup installs it")
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    mpirun = ["mpirun", *as_root, *"--mca pml ob1 --mca btl self,vader -n 2".split()]
    # Starting the ranks is a large part of 1e11, so 1e12 shows how they share the work itself.
    for size in "1e12", "1e11":
        job = f"generate {size} -o {size}.wtb".split()
        threads, ranks = measure([[WYTHOFF, *job], [*mpirun, with_mpi(), *job, "--threads", "1"]],
                                 runs=9)
        faster(f"{size}, two ranks against two threads", ranks, threads, 0.8, None)
    [idle] = measure([[*mpirun, with_mpi(), *"generate 10 -o 10.wtb --threads 1".split()]], runs=9)
    slower("starting and ending the ranks, against 1e11", idle, ranks, None, None)

    # What a killed run leaves is the finished file, cut short.
    whole = Path("1e11.wtb").read_bytes()
    blocks_end = int.from_bytes(whole[-40:-32], "little")
    resumed = []
    for _ in range(5):
        Path("1e11.wtb.partial").write_bytes(whole[:blocks_end * 9 // 10])
        os.sync()  # that run sent its work to the disk as it went
        resumed.append(wythoff("generate 1e11 -o 1e11.wtb --resume", runs=1))
    median = sorted(resumed, key=lambda cost: cost.seconds)[2]
    slower("resuming 1e11 from 90%", median, threads, 0.25, None)
