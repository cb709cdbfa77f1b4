"""Set up all that nlpviz needs in `.venv`, then open the app or run the tests.

python start.py [options of the nlpviz command]
python start.py test [options of pytest]
python start.py install
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTS = ["pytest", "--numprocesses=2", "--dist=worksteal"]


def install(target: str) -> None:
    """Install `target` at the pinned versions, unless that was done since they last changed."""
    stamp = ENVIRONMENT / f"installed{target}.txt"
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", "requirements.txt"]
    if subprocess.call([*pip, "--editable", target], cwd=ROOT):
        sys.exit("The set-up failed; pip's message above says why. Run this command again to go on.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("nlpviz needs Python 3.11 or later.")
    command = arguments[0] if arguments else ""
    install(".[test]" if command in ("test", "install") else ".")
    if command == "install":
        return 0
    module = [*TESTS, *arguments[1:]] if command == "test" else ["nlpviz", *arguments]
    if os.name != "nt":
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", *module])
    try:
        return subprocess.call([str(PYTHON), "-m", *module], cwd=ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
