"""Adds libsente to the package that pyproject.toml describes."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

BUILD = os.environ.get("SENTE_BUILD", "build")
LIBRARY = "libsente.so.1"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        built = f"{BUILD}/lib/{LIBRARY}"
        subprocess.run([os.environ.get("MAKE", "make"), "--silent", f"BUILD={BUILD}", built], check=True)
        shutil.copy(built, Path(self.build_lib, "sente", LIBRARY))


setup(
    version=Path("base/version.h").read_text().split('"')[1],
    cmdclass={"build_py": BuildWithLibrary},
    options={
        "build": {"build_base": f"{BUILD}/python"},
        # One wheel serves every Python, but only one kind of machine.
        "bdist_wheel": {"plat_name": sysconfig.get_platform()},
    },
)
