"""Runs a command from the project's own environment, .venv, which it sets up on first use."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.stat().st_mtime > (ROOT / "setup.py").stat().st_mtime:
        return
    print(f"Setting up {VENV}", file=sys.stderr)
    if not SCRIPTS.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "--no-compile"]
    # If pip's find-links offers a torch, such as a CPU build, that saves gigabytes.
    subprocess.run([*pip, "--no-index", "--no-deps", "torch"], capture_output=True)
    if subprocess.run([*pip, "--editable", f"{ROOT}{extra}"], stdout=sys.stderr).returncode:
        sys.exit("The installation failed. pip's message is above.")
    stamp.touch()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("Usage: python3 run.py COMMAND [ARGUMENT...]")
    command, *arguments = sys.argv[1:]
    install("[dev]" if command in ("pytest", "ruff", "mypy") else "")
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    sys.exit(subprocess.call([SCRIPTS / command, *arguments]))
