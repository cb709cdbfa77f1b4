"""`start.py`, against stand-in package indexes in a folder."""

import ast
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from nlpviz.command import bootstrap

ROOT = Path(__file__).parents[2]
BACKEND = """
import shutil
def build_editable(folder, *_, **__):
    return shutil.copy("app-1-py3-none-any.whl", folder).rpartition("/")[2]
"""


def wheel(folder, name, version, requires=""):
    folder.mkdir(parents=True, exist_ok=True)
    file, about = f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    with zipfile.ZipFile(folder / file, "w") as archive:
        archive.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        )
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{about}/RECORD", "")
    (folder / "index.html").write_text(f'<!doctype html><a href="{file}">{file}</a>')


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a CPU build of its own")
def test_the_set_up_takes_the_cpu_build_or_falls_back_and_mends_its_venv(tmp_path, monkeypatch, capfd):
    root = tmp_path / "a clone"
    wheel(root, "app", "1", "Requires-Dist: torch\n")
    wheel(tmp_path / "usual/torch", "torch", "2.0.0")
    wheel(tmp_path / "cpu/torch", "torch", "2.0.0+cpu")
    (root / "requirements.txt").write_text("torch==2.0.0\n")
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]'
    )
    for name in [name for name in os.environ if name.startswith(("PIP_", "PYTHON"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "usual").as_uri())
    monkeypatch.setenv("NLPVIZ_TORCH_INDEX", (tmp_path / "cpu").as_uri())

    def torch_in_place():
        (record,) = bootstrap.installed(root, "torch-*")
        return record

    # What another Python left, beside the JavaScript tools.
    for path in ("node/kept", "lib/python3.9/stale", "pyvenv.cfg", "installed..txt", "bin/python"):
        (root / ".venv" / path).parent.mkdir(parents=True, exist_ok=True)
        (root / ".venv" / path).write_text("#!/bin/sh\necho .cpython-39-x86_64-linux-gnu.so linux-x86_64")
    bootstrap.python_in(root).chmod(0o755)
    bootstrap.install(root, ".")
    assert (
        torch_in_place().name == "torch-2.0.0+cpu.dist-info" and "Replacing .venv" in capfd.readouterr().out
    )
    assert (root / ".venv/node/kept").exists() and not (root / ".venv/lib/python3.9").exists()
    bootstrap.install(root, ".")
    assert capfd.readouterr().out == ""

    torch_in_place().rename(tmp_path / "removed")
    (root / ".venv/installed..txt").unlink()
    monkeypatch.setattr(bootstrap, "PATIENCE", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:  # as behind a firewall, nothing answers
        monkeypatch.setenv("NLPVIZ_TORCH_INDEX", f"http://127.0.0.1:{silent.getsockname()[1]}")
        bootstrap.install(root, ".")
    said = capfd.readouterr().out
    assert (
        torch_in_place().name == "torch-2.0.0.dist-info" and "usual build" in said and "Replacing" not in said
    )

    next(root.glob(".venv/lib/*/site-packages/pip")).rename(tmp_path / "pip")  # as Ctrl-C leaves it
    assert not bootstrap.is_sound(root)


@pytest.mark.parametrize(
    ("system", "machine", "version", "advice"),
    [
        ("Darwin", "arm64", "14.0", ""),
        ("Darwin", "arm64", "26.1", ""),
        ("Darwin", "arm64", "13.7.1", "Update macOS"),
        ("Darwin", "x86_64", "15.1", "Intel Macs"),
        ("Windows", "amd64", "", ""),
        ("Windows", "arm64", "", "Windows installer (64-bit)"),
        ("Windows", "win32", "", "Windows installer (64-bit)"),
        ("Linux", "x86_64", "2.28", ""),
        ("Linux", "aarch64", "2.36", ""),
        ("Linux", "x86_64", "2.9", "glibc 2.28"),
        ("Linux", "x86_64", "", "Alpine"),
        ("Linux", "armv7l", "2.36", "64-bit"),
        ("FreeBSD", "amd64", "", "Colab"),
    ],
)
def test_a_machine_without_torch_is_told_what_to_do(system, machine, version, advice):
    message = bootstrap.platform_problem(system, machine, version)
    assert advice in message and bool(message) == bool(advice)


def test_a_long_windows_path_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    long = "C:\\" + "a" * 64
    assert not bootstrap.path_problem(long[:-1], False) and not bootstrap.path_problem(long, True)
    monkeypatch.setattr(bootstrap, "problem", lambda root: bootstrap.path_problem(long, False))
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).touch()
    with pytest.raises(SystemExit, match=r"67 characters.*Move the folder"):
        bootstrap.install(tmp_path, ".")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("version", [(2, 7, 18), (3, 10, 0), (3, 15, 0)])
def test_another_python_is_told_which_to_use(version):
    tree = ast.parse((ROOT / "start.py").read_text(encoding="ascii"), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr | ast.FunctionDef | ast.Starred) for node in ast.walk(tree))
    program = f"import sys; sys.version_info = {version}; exec(open('start.py').read())"
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 1 and ran.stderr.startswith("nlpviz needs Python 3.11 to 3.14")
