"""What `start.py` does. This runs before anything is installed, so it imports only the standard library."""

import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTS = ["pytest", "--numprocesses=2", "--dist=worksteal"]
CPU_INDEX = "https://download.pytorch.org/whl/cpu"
PATIENCE = 10  # seconds for an index to answer
FAILED = "The set-up failed; pip's message above says why. Run this command again to go on."
WINDOWS_PATH = 66  # characters; torch's deepest folder takes the rest of what Windows allows
ELSEWHERE = "Run nlpviz on another machine or on Colab, and use it in your browser: see docs/hosting.md."
# A program that prints all that decides which wheels a Python takes.
IDENTITY = "import pip, sysconfig as s; print(s.get_config_var('EXT_SUFFIX'), s.get_platform())"


def platform_problem(system: str, machine: str, version: str) -> str:
    """Why torch has no wheel here, and what to do; or "". `version` is that of macOS, or of Linux's glibc."""
    release = tuple(int(number) for number in re.findall(r"\d+", version))
    if system == "Darwin" and machine != "arm64":
        return (
            "This Python is for Intel Macs, for which torch is no longer built. If the Mac has Apple silicon, "
            f"install Python from python.org and use that. If not: {ELSEWHERE}"
        )
    if system == "Darwin" and release < (14,):
        return f"torch needs macOS 14 or later, and this is macOS {version}. Update macOS. Or: {ELSEWHERE}"
    if system == "Windows" and machine != "amd64":
        return (
            "This Python is for ARM or for 32 bits, and torch is not. Install the “Windows installer (64-bit)” "
            "from python.org and use that. Windows 11 on ARM runs it too."
        )
    if system == "Linux" and (machine not in ("x86_64", "aarch64") or release < (2, 28)):
        return f"torch needs a 64-bit Linux with glibc 2.28 or later, so not Alpine. {ELSEWHERE}"
    if system not in ("Darwin", "Windows", "Linux"):
        return f"torch is not built for {system}. {ELSEWHERE}"
    return ""


def path_problem(root: str, long_paths: bool) -> str:
    """What to do if Windows could not hold torch's files under this folder; or ""."""
    if long_paths or len(root) <= WINDOWS_PATH:
        return ""
    return (
        f"This folder's path has {len(root)} characters, and Windows can install torch only in one of "
        f"{WINDOWS_PATH} or fewer. Move the folder, say to C:\\nlpviz, and run this command there."
    )


def problem(root: Path) -> str:
    """The first reason why the set-up would fail on this machine; or ""."""
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "This is a free-threaded Python, for which some packages are not built. Use the usual kind."
    if not importlib.util.find_spec("ensurepip"):
        package = f"python3.{sys.version_info.minor}-venv"
        return f"This Python cannot make a .venv. On Debian or Ubuntu, run: sudo apt install {package}"
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(
                winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem"
            ) as key:
                long_paths = bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
        except OSError:
            long_paths = False
        machine = sysconfig.get_platform().removeprefix("win-")  # Python's own, which may be emulated
        return platform_problem("Windows", machine, "") or path_problem(str(root), long_paths)
    if sys.platform == "darwin":
        return platform_problem("Darwin", platform.machine(), platform.mac_ver()[0])
    library, version = platform.libc_ver()
    machine = platform.machine() if sys.maxsize > 2**32 else "32 bits"
    return platform_problem(platform.system(), machine, version if library == "glibc" else "")


def python_in(root: Path) -> Path:
    return root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def identity() -> str:
    """What IDENTITY prints for the Python that is running."""
    return f"{sysconfig.get_config_var('EXT_SUFFIX')} {sysconfig.get_platform()}"


def is_sound(root: Path) -> bool:
    """Whether `.venv` runs, has pip, and is of this Python."""
    try:
        probe = subprocess.run([python_in(root), "-I", "-c", IDENTITY], capture_output=True, text=True)
    except OSError:
        return False
    return probe.stdout.strip() == identity() and (root / ".venv/pyvenv.cfg").exists()


def make_environment(root: Path) -> None:
    folder = root / ".venv"
    # The checks keep their JavaScript tools in .venv/node, which belongs to no Python.
    old = [path for path in folder.glob("*") if path.name != "node"]
    print(
        "Replacing .venv, which is unfinished or of another Python." if old else "Making .venv.", flush=True
    )
    try:
        for path in old:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{folder} cannot be made: {error}\nStop any nlpviz that is running, and check the disk.")


def installed(root: Path, name: str = "*") -> list[Path]:
    """The record of each package in `.venv` whose name and version match."""
    packages = (
        "Lib/site-packages" if os.name == "nt" else f"lib/python3.{sys.version_info.minor}/site-packages"
    )
    return list((root / ".venv" / packages).glob(f"{name}.dist-info"))


def pip(root: Path, *arguments: str) -> bool:
    """Whether `pip install` succeeds. pip shows its downloads, and this counts what it then unpacks."""
    command = [str(python_in(root)), "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    has_own_count = any(int(re.findall(r"\d+", each.name)[0]) > 25 for each in installed(root, "pip-*"))
    count = len(installed(root))
    with subprocess.Popen(command, cwd=root) as process:
        while True:
            try:
                return process.wait(5) == 0
            except subprocess.TimeoutExpired:
                if not has_own_count and (now := len(installed(root))) > count:
                    print(f"  {now} packages are in place", flush=True)
                    count = now


def install_cpu_torch(root: Path) -> None:
    """PyPI's torch for Linux brings several GB of CUDA, which nlpviz never uses."""
    (version,) = re.findall(r"(?m)^torch==(\S+)", (root / "requirements.txt").read_text(encoding="utf-8"))
    if installed(root, f"torch-{version}*"):
        return
    index = os.environ.get("NLPVIZ_TORCH_INDEX") or CPU_INDEX
    print("Looking for torch's CPU build.", flush=True)
    # A mirror or a folder that pip is set up with comes first.
    for source in ([], ["--index-url", index]):
        if f"{version}+cpu" in torch_versions(root, source):
            if not pip(root, "--no-deps", f"torch=={version}+cpu", *source):
                sys.exit(FAILED)
            return
    print(f"It cannot be had from {index}. Taking the usual build, with about 3 GB of CUDA.", flush=True)


def torch_versions(root: Path, source: list[str]) -> str:
    """pip's list of the versions on offer. A firewall may never answer, so this waits only briefly."""
    command = [str(python_in(root)), "-m", "pip", "index", "versions", "torch", *source]
    briefly = ["--timeout", str(PATIENCE), "--retries", "1", "--disable-pip-version-check"]
    return subprocess.run([*command, *briefly], capture_output=True, text=True, errors="replace").stdout


def install(root: Path, target: str) -> None:
    """Install `target` at the pinned versions, unless that was done since anything last changed."""
    stamp = root / ".venv" / f"installed{target}.txt"
    files = [(root / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    wanted = b"\n".join([identity().encode(), os.fsencode(root), *files])
    if python_in(root).exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if message := problem(root):
        sys.exit(message)
    print("Setting up. The first time, this takes a few minutes.", flush=True)
    if not is_sound(root):
        make_environment(root)
    if sys.platform == "linux":
        install_cpu_torch(root)
    print("Installing the packages.", flush=True)
    if not pip(root, "--constraint", "requirements.txt", "--editable", target):
        sys.exit(FAILED)
    stamp.write_bytes(wanted)
    print("The set-up is done.", flush=True)


def main(arguments: list[str]) -> int:
    command, python = arguments[0] if arguments else "", str(python_in(ROOT))
    install(ROOT, ".[test]" if command in ("test", "install") else ".")
    if command == "install":
        return 0
    if command == "test":
        os.chdir(ROOT)
        program = [python, "-m", *TESTS, *arguments[1:]]
    else:  # The user's folder stays current, for the paths that they give; -P imports nothing from it.
        program = [python, "-P", "-m", "nlpviz", *arguments]
    if os.name != "nt":
        os.execv(python, program)
    return subprocess.call(program)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
