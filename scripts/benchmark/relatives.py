"""The outcomes and levels of other games."""
import subprocess

from .queries import scattered_pairs, write_queries
from .report import at_most, failed, faster, report, slower, smaller
from .timing import against, in_turns, time_shares, wythoff, yardstick

NAMES_WITH_CONDITIONS = ("nim king connell:2 r-wythoff e-wythoff f-wythoff st:2,2 gurvich:1,2 "
                         "modular:5 ryuo:3 terminal:2").split()


def bench_rules() -> None:
    gdwn = yardstick("gdwn 1e8")
    for rules in "gdwn:1,2", "maharaja", "fraenkel:2", "splythoff":
        large, small = in_turns(f"generate 1e8 --rules {rules} -o 1e8.wtb",
                                f"generate 1e7 --rules {rules} -o 1e7.wtb")
        if rules == "gdwn:1,2":
            faster(f"generate 1e8 {rules}", large, gdwn, 1, 4)
            smaller("its memory", large, gdwn, 5, 10)
        slower(f"generate {rules}, 1e8 against 1e7", large, small, 15, 10)
        large, small = in_turns("verify 1e8.wtb", "verify 1e7.wtb", runs=3)
        slower(f"verify {rules}, 1e8 against 1e7", large, small, 15, 10)
        queries = write_queries(scattered_pairs("1e8.wtb", 10**8, 2000), 10**8)
        faster(f"2,000 queries, {rules}", wythoff("query 1e8.wtb --format json", stdin=queries),
               gdwn, 1, 50)
    large, small = in_turns("generate 1e7 --rules blocking:4 -o 1e7.wtb",
                            "generate 1e6 --rules blocking:4 -o 1e6.wtb")
    faster("generate 1e6 blocking:4", small, yardstick("mex 1e10"), 2, None)
    slower("generate blocking:4, 1e7 against 1e6", large, small, None, 10)


def bench_one_beam() -> None:
    for rules in "maharaja", "wythoff+leap:5,8", "fraenkel:2", "wythoff+misere":
        job = f"generate 3e8 --rules {rules} -o 3e8.wtb"
        theirs, [ours] = against(job)
        faster(f"3e8 {rules}, against the baseline", ours, theirs, 2.5, 10)
        ours, one_thread = in_turns(job, job + " --threads 1", runs=7)
        faster("two threads against one", ours, one_thread, 1.4, 1.9)
        at_most("its memory", ours.mib, "MiB", 64, 16)


def bench_beams() -> None:
    theirs, [ours] = against("generate 1e8 --rules gdwn:1,2 -o beams.wtb")
    faster("1e8 gdwn:1,2, against the baseline", ours, theirs, 2, 5)
    for rules, size, tenth in ("gdwn:5,8", "1e7", "1e6"), ("blocking:2", "1e6", "1e5"):
        theirs, [large, small] = against(f"generate {size} --rules {rules} -o beams.wtb",
                                         f"generate {tenth} --rules {rules} -o beams.wtb")
        faster(f"{size} {rules}, against the baseline", large, theirs, 2, None)
        slower(f"generate {rules}, {size} against {tenth}", large, small, None, 10)
    for rules in "blocking:6", "blocking:10", "blocking:20":
        large, small = in_turns(f"generate 1e7 --rules {rules} -o beams.wtb",
                                f"generate 1e6 --rules {rules} -o beams.wtb")
        slower(f"generate {rules}, 1e7 against 1e6", large, small, None, 10)


def report_check_on_threads(job: str, runs: int, has_musts: bool) -> None:
    one, sixteen = in_turns(job + " --threads 1", job + " --threads 16", runs=runs)
    report("16 threads against one, CPU time", f"{sixteen.cpu_seconds:.3f} s",
           sixteen.cpu_seconds / one.cpu_seconds, "x as much", 1.5 if has_musts else None, 1.1,
           higher=False)
    report("16 threads against one, memory", f"{sixteen.mib:.0f} MiB", sixteen.mib / one.mib,
           "x as much", 2 if has_musts else None, 1.2, higher=False)


def bench_checking() -> None:
    job = "verify checked.wtb --by rules"
    for rules in "gdwn:1,2", "maharaja":
        solving, checking = in_turns(f"generate 1e8 --rules {rules} -o checked.wtb", job)
        theirs, [ours] = against(job)
        faster(f"verify 1e8 {rules}, against the baseline", ours, theirs, 3, 10)
        slower("checking against solving", checking, solving, None, 1)
        report_check_on_threads(job, runs=7, has_musts=True)
        shares = time_shares(job)
        report("what only one thread can do", f"{shares.alone * 1000:.2f} ms",
               100 * shares.alone / shares.in_all, "% of CPU time", None, None, higher=False)
    for size, rules in (("1e7", "gdwn:5,8"), ("1e7", "blocking:2"), ("1e7", "blocking:10"),
                        ("1e8", "maharaja+band:2")):
        solving, checking = in_turns(f"generate {size} --rules {rules} -o checked.wtb", job, runs=3)
        slower(f"verify {size} {rules}, against solving", checking, solving, None, 1)
        report_check_on_threads(job, runs=3, has_musts=False)


def bench_thin() -> None:
    sparse = [name for name in NAMES_WITH_CONDITIONS if name != "king"]  # a quarter of that is P
    for rules in "wythoff", "gdwn:1,2", "blocking:2", "maharaja", "fraenkel:2", *sparse:
        try:
            generate, verify = in_turns(f"generate 1e12 --rows 100 --rules {rules} -o thin.wtb",
                                        "verify thin.wtb --by rules", runs=1)
        except subprocess.CalledProcessError:
            failed(f"1e12 {rules}, 100 rows")
            continue
        at_most(f"generate 1e12 {rules}, 100 rows, memory", generate.mib, "MiB", 64, 16)
        at_most(f"verify 1e12 {rules}, 100 rows, memory", verify.mib, "MiB", 64, 16)


def bench_conditions() -> None:
    mex = yardstick("mex 1e10")
    for rules in NAMES_WITH_CONDITIONS:
        generate, verify = in_turns(f"generate 1e4 --rules {rules} -o 1e4.wtb", "verify 1e4.wtb",
                                    runs=3)
        faster(f"generate 1e4 {rules}", generate, mex, 1, 100)
        faster(f"verify 1e4 {rules}", verify, mex, 1, 100)
    ending = wythoff("generate 1e8 --rules terminal:5 -o 1e8.wtb")
    faster("generate 1e8 terminal:5", ending, mex, 1, 20)
    faster("generate 1e8 --levels 3", wythoff("generate 1e8 --levels 3 -o 1e8.wtb"), mex, 1, 5)
