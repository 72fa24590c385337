"""Installing as a user would, and using the result once the source is gone.

To save time, the git URL is compiled without optimising, and the wheel is linked from the objects
that `make` has left. NumPy and cffi are the system's.
"""
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

SETTINGS = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
SETTINGS.update(CFLAGS="-O0", PIP_DISABLE_PIP_VERSION_CHECK="1", PIP_NO_CACHE_DIR="1")
OFFLINE = ["--no-build-isolation", "--no-index"]
PYTHON = "environment/bin/python"

USE = """
import sys, wythoff
assert wythoff.__file__.startswith(sys.prefix)
table = wythoff.generate(10**5, path="t.wtb", threads=2)
table.verify()
print(table.winning_moves(9, 12), table.is_loss([3, 4], 5))
print(wythoff.prove(table).winning_moves(10**100, 3))
"""
ANSWERS = "[(4, 7)] [ True False]\n[(5, 3)]\n"


def run(*words, folder=None, **settings):
    return subprocess.check_output(words, cwd=folder, env={**SETTINGS, **settings}, text=True)


@pytest.fixture
def source(root):
    """What `make dist` packs, beside a fresh environment."""
    run("make", "-s", "-C", root, "dist", f"BUILD={Path.cwd()}")
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "environment")
    [archive] = Path.cwd().glob("wythoff-*.tar.gz")
    run("tar", "-xzf", archive)
    return Path(str(archive).removesuffix(".tar.gz"))


def test_a_wheel_from_an_sdist_needs_nothing_else(root, source):
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_sdist('../s')",
        folder=source)
    shutil.rmtree(source)
    run("tar", "-xzf", *Path("s").glob("*.tar.gz"))
    # The lists of what each object depends on come too, so that a missing header fails the build.
    shutil.copytree(root / "build/obj/src", source / "build/obj/src", copy_function=shutil.copy)
    (source / "setup.cfg").write_text("[build]\nbuild_temp = build\n")
    run(PYTHON, "-m", "pip", "wheel", *OFFLINE, "--no-deps", source)
    shutil.rmtree(source)
    [wheel] = Path().glob(f"{source.name}-py3-none-linux_*.whl")
    with zipfile.ZipFile(wheel) as packed:
        assert {"wythoff/py.typed", "wythoff/spares/libz.so.1"} <= set(packed.namelist())
        [openmp] = [Path(name).name for name in packed.namelist() if "omp.so" in name]
    run(PYTHON, "-m", "pip", "install", "--no-index", wheel)
    wheel.unlink()

    uses_spare = USE + "print('/spares/' in open('/proc/self/maps').read())"
    assert run(PYTHON, "-c", uses_spare) == ANSWERS + "False\n"
    # An empty file of that name, found first, stands for a machine with no OpenMP.
    Path(openmp).touch()
    assert run(PYTHON, "-c", uses_spare, LD_LIBRARY_PATH=str(Path.cwd())) == ANSWERS + "True\n"


def test_an_old_compiler_is_refused_with_the_one_that_is_needed(source):
    old = SETTINGS.get("GCC", "gcc") + " -U__GNUC__ -D__GNUC__=12"
    done = subprocess.run([PYTHON, "-m", "pip", "install", *OFFLINE, source], text=True,
                          env={**SETTINGS, "CC": old}, capture_output=True)
    assert done.returncode == 1
    assert f"needs GCC 16 or clang 22, or later, but '{old}' is GCC 12" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_git_url_installs(source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in ["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]:
        run(*git, *words, folder=source)
    run(PYTHON, "-m", "pip", "install", *OFFLINE, f"git+{source.as_uri()}")
    shutil.rmtree(source)
    assert run(PYTHON, "-c", USE) == ANSWERS
