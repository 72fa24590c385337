"""Builds what the Python package carries besides its source. pip runs this; `make` never does.

    libwythoff-python.so   the library and tools/python/watch.c, built by the Makefile
    _declarations.py       their headers, as cffi has read them
    spares/                copies of zlib and of OpenMP's runtime, for a machine that lacks them

Nothing is compiled against Python, so one wheel serves every version of it.
"""
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cffi
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

HEADER = Path("src/wythoff.h").read_text(encoding="utf-8")
WATCH_HEADER = Path("tools/python/watch.h").read_text(encoding="utf-8")
LIBRARY = "libwythoff-python.so"


def declarations(header: str) -> str:
    """A header without the directives that cffi can't read: all but those that name an integer."""
    header = re.sub(r"(?ms)^#ifdef .*?^#endif$", "", header)
    return re.sub(r"(?m)^#(?!define \w+ \d+\b).*$", "", header)


def write_declarations(package: Path) -> None:
    ffi = cffi.FFI()
    ffi.cdef(declarations(HEADER) + declarations(WATCH_HEADER) + "void free(void *);")
    ffi.set_source("wythoff._declarations", None)
    ffi.emit_python_code(str(package / "_declarations.py"))


def has_openmp() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = [*shlex.split(os.environ.get("CC", "cc")), "-fopenmp", "-x", "c", "-", "-o",
                   os.path.join(folder, "trial")]
        source = b"#include <omp.h>\nint main(void) { return omp_get_max_threads(); }\n"
        return subprocess.run(command, input=source, capture_output=True).returncode == 0


def make_library(build: str) -> str:
    """CC, CFLAGS, OPENMP and the Makefile's other settings come from the environment."""
    make = shutil.which("gmake") or shutil.which("make")
    if not make or not shutil.which(shlex.split(os.environ.get("CC", "cc"))[0]):
        sys.exit("building wythoff needs GNU make, GCC 16 or clang 22, and zlib's headers")
    settings = {"CFLAGS": "-O2", **os.environ}
    if "OPENMP" not in settings and not has_openmp():
        print("warning: the compiler has no OpenMP; wythoff will use one thread", file=sys.stderr)
        settings["OPENMP"] = ""
    jobs = [] if "MAKEFLAGS" in settings else [f"-j{os.cpu_count() or 1}"]
    target = f"{build}/{LIBRARY}"
    if subprocess.run([make, "-s", *jobs, "-f", "Makefile", "-f", "tools/python/python.mk",
                       f"BUILD={build}", target], env=settings).returncode:
        sys.exit("wythoff's library wasn't built; make has said why, above")
    return target


def copy_spares(library: str, spares: Path) -> None:
    shutil.rmtree(spares, ignore_errors=True)
    if sys.platform != "linux":
        return
    spares.mkdir()
    needed = subprocess.run(["ldd", library], capture_output=True, text=True).stdout
    for name, path in re.findall(r"\b(lib(?:z|gomp|omp)\.so\S*) => (/.*) \(", needed):
        shutil.copyfile(path, spares / name)


class BuildLibrary(build_ext):
    def run(self) -> None:
        package = Path(self.get_ext_fullpath("wythoff.library")).parent
        package.mkdir(parents=True, exist_ok=True)
        library = make_library(self.build_temp)
        (package / LIBRARY).unlink(missing_ok=True)  # a running program may have it mapped
        shutil.copy(library, package)
        copy_spares(library, package / "spares")
        write_declarations(package)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r'#define WYTHOFF_VERSION "(.*)"', HEADER)[0],
    ext_modules=[Extension("wythoff.library", sources=[])],  # which ties a wheel to its platform
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
)
