"""Work that keeps a second thread waiting. If it spun, the CPU time would nearly double."""
import random

from .programs import WYTHOFF
from .queries import write_queries
from .report import report
from .timing import measure, wythoff


def bench_waiting() -> None:
    wythoff("generate 1e10 -o 1e10.wtb", runs=1)
    queries = write_queries([(random.randrange(10**10), random.randrange(10**10))
                             for _ in range(400_000)], 10**10)
    for name, job in (("generate 3e7 splythoff", "generate 3e7 --rules splythoff -o 3e7.wtb"),
                      ("400,000 queries", "query 1e10.wtb --format outcome")):
        two, one = measure([["env", f"OMP_NUM_THREADS={threads}", WYTHOFF, *job.split()]
                            for threads in (2, 1)], runs=15, stdin=queries)
        report(f"{name}, two threads against one", f"{two.cpu_seconds:.3f} s",
               two.cpu_seconds / one.cpu_seconds, "x the CPU time", 1.5, 1.1, higher=False)
