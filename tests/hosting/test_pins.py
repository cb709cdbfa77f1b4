"""The dependencies are all used, and the pinned set installs from wheels on every supported machine."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PINS = (ROOT / "requirements.txt").read_text(encoding="utf-8")
IMPORTED_FOR_US = {"sentencepiece"}  # transformers needs it for Marian's tokeniser, and does not ask for it
SOURCE_ONLY = "seqeval"  # a reference for the tests; it is plain Python, so it needs no compiler
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
]


def names(requirements):
    return {canonicalize_name(Requirement(each).name) for each in requirements}


def test_every_dependency_is_imported_and_pinned():
    modules = set()
    for path in (ROOT / "nlpviz").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add((node.module or "").split(".")[0])
    imported = names(
        name for module, found in packages_distributions().items() if module in modules for name in found
    )
    assert names(PROJECT["dependencies"]) - imported == IMPORTED_FOR_US
    wanted = names(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"])
    assert wanted <= names(re.findall(r"(?m)^\w.*", PINS))


@pytest.fixture(scope="module")
def refusal():
    """refusal(pins, platform, version) is uv's reason why these do not install there from wheels, or ""."""
    uv = pytest.importorskip("uv").find_uv_bin()
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = dict(re.findall(r"(?m)^\S+?\.([\w-]+)='(.*)'$", listing))  # the last of a name wins, as in pip
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_HTTP_RETRIES": "1"}
    environment |= {"UV_DEFAULT_INDEX": settings.get("index-url", "https://pypi.org/simple")}
    environment |= {"SSL_CERT_FILE": settings["cert"]} if "cert" in settings else {}

    def ask(pins, platform, version):
        command = [
            uv,
            "pip",
            "compile",
            "-",
            "--quiet",
            "--no-deps",
            "--no-config",
            "--python",
            sys.executable,
        ]
        command += ["--python-platform", platform, "--python-version", version]
        command += ["--only-binary", ":all:", "--no-binary", SOURCE_ONLY]
        ran = subprocess.run(command, input=pins, env=environment, capture_output=True, encoding="utf-8")
        return " ".join(ran.stderr.split()) if ran.returncode else ""

    if reason := ask(re.search(r"(?m)^tqdm==.*", PINS)[0], PLATFORMS[0], "3.11"):
        pytest.skip(f"pip's package index cannot be reached: {reason[:200]}")
    return ask


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", "3.14"])
def test_every_pin_has_a_wheel(version, refusal):
    assert {platform: refusal(PINS, platform, version) for platform in PLATFORMS} == dict.fromkeys(
        PLATFORMS, ""
    )


def test_a_missing_wheel_would_be_noticed(refusal):
    assert "wheels" in refusal("gensim==4.4.0", PLATFORMS[0], "3.14")
    assert "wheels" in refusal("torch==2.13.0", "x86_64-apple-darwin", "3.12")
