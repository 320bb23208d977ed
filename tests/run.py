"""Set up `.venv` with the locked dependencies and a browser, then run pytest with any arguments."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from browser.driver import CHROMIUM_NAMES

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def python(*arguments):
    return subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, check=False).returncode


def set_up():
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    install = ("uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON)
    steps = [
        ("pip", "install", "--quiet", "uv"),
        (*install, "--requirement", "requirements.lock", "--editable", "."),
    ]
    if not any(map(shutil.which, CHROMIUM_NAMES)):
        steps.append(("playwright", "install", "--with-deps", "chromium"))
    for step in steps:
        if python(*step):
            sys.exit(f"Setting up failed at: python -m {' '.join(map(str, step))}")


if __name__ == "__main__":
    set_up()
    if sys.argv[1:] != ["--set-up-only"]:
        sys.exit(python("pytest", "--numprocesses=auto", "--dist=loadfile", *sys.argv[1:]))
