"""Imports from several threads at once. Each case runs in a new process, where nothing is loaded yet."""

import subprocess
import sys
from textwrap import dedent

import pytest

START = """
import importlib, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from nlpviz.core import threads

threads.prepare()
begun, release = threading.Event(), threading.Event()

def together(*programs):
    with ThreadPoolExecutor(len(programs)) as pool:
        list(pool.map(lambda program: exec(program, globals().copy()), programs))
"""


@pytest.fixture
def run(tmp_path):
    def run(program, **modules):
        """`modules` become the package `ring`."""
        (tmp_path / "ring").mkdir()
        for name, source in {"__init__": "", **modules}.items():
            (tmp_path / f"ring/{name}.py").write_text(f"from __main__ import *\n{source}", encoding="utf-8")
        program = f"{START}\nsys.path.insert(0, {str(tmp_path)!r})\nimport ring\n{dedent(program)}"
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=240)
        assert done.returncode == 0, done.stderr

    return run


@pytest.mark.parametrize(
    "second", ["import ring.b", "from ring import b", "importlib.import_module('ring.b')"]
)
def test_two_threads_can_enter_a_circle_of_imports_at_different_places(run, second):
    run(
        f'together("import ring.a", "begun.wait(); {second}")',
        a="begun.set()\ntime.sleep(0.3)\nA = 1\nfrom .b import B",
        b="from .a import A\ntime.sleep(0.1)\nB = 2",
    )


def test_a_package_that_replaces_itself_is_seen_only_afterwards(run):
    """As transformers does."""
    run(
        'together("import ring.a", "begun.wait(); from ring.a import A")',
        a="begun.set()\ntime.sleep(0.3)\nsys.modules[__name__] = new = type(sys)(__name__)\nnew.A = 1",
    )


def test_what_is_loaded_does_not_wait_for_another_threads_import(run):
    loaded = "import os.path; from concurrent import futures; importlib.import_module('.core', 'nlpviz')"
    run(
        f'together("import ring.a", "begun.wait(); {loaded}; release.set()")',
        a="begun.set()\nassert release.wait(10)",
    )


def test_an_import_that_fails_or_waits_for_another_thread_does_not_stop_the_rest(run):
    run(
        """
        threads.PATIENCE = 0.2
        import ring.a
        threads.PATIENCE = 1000
        try:
            import ring.missing
        except ModuleNotFoundError:
            together("import ring.c")
        """,
        a='together("import ring.b")',
        b="",
        c="",
    )


def test_the_command_can_set_the_thread_counts_before_numpy_reads_them(run):
    run("import nlpviz.command.launch; assert not {'numpy', 'torch'} & sys.modules.keys()")


def test_a_cold_process_loads_several_topics_at_once(run):
    run(
        """
        together(
            "import nlpviz; nlpviz.load('parser').parse([['Hello']])",
            "import nlpviz; nlpviz.load('sentiment').predict(['good'])",
            "import nlpviz; nlpviz.load('translator').translate(['Bonjour.'])",
            "import nlpviz; nlpviz.train_vectors, nlpviz.read_audio, nlpviz.plot",
            "import torch.nn.functional; torch.optim.SGD([torch.zeros(1, requires_grad=True)]).step()",
            "from transformers import BertModel",
            "from transformers import GPT2Model",
            "import sklearn.metrics",
        )
        """
    )
