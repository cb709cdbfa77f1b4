"""A view is one call: with any control changed, the Python that a tab shows gives its figures and their CSV."""

import ast
import base64
import csv
import inspect
import io
import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.core.places import PACKAGE
from nlpviz.course.guides import PAGES, guide
from nlpviz.draw import Table
from nlpviz.draw.export import SCRIPTS
from nlpviz.draw.wire import to_json

SHORT = (
    "steps",
    "epochs",
)  # settings that the walk holds at their least, or their next, to keep training brief
# Figures that show a measured time, as (page, key).
TIMED = {("word2vec", "race"), ("language_models", "saving")}
# Tabs that do only bulk work, through a tuned twin of their textbook file, as (page, tab).
TUNED = {("word2vec", "Train")}
# Tabs that show stored scores, beside the code that measured them, as (page, tab).
STORED = {("translation", "Improvements")}
# Controls that the walk leaves, since each change takes minutes, as (page, tab, key). Their pages test them.
SLOW = {("trigger_word", "Errors", "detector")}


class Programs:
    """Runs the programs that views show. A line that sets a variable runs once for the same inputs."""

    def __init__(self, monkeypatch):
        self.values, self.monkeypatch = {}, monkeypatch

    def run(self, program):
        scope, origins = {}, {}
        for line in ast.parse(program).body:
            if isinstance(line, ast.Assign):
                used = tuple(
                    origins.get(node.id) for node in ast.walk(line.value) if isinstance(node, ast.Name)
                )
                origins[name := line.targets[0].id] = origin = ast.unparse(line.value), used
                if origin not in self.values:
                    self.values[origin] = eval(origin[0], scope)
                scope[name] = self.values[origin]
            else:
                exec(ast.unparse(line), scope)

    def figures(self, program):
        shown = []
        with self.monkeypatch.context() as patch:
            patch.setattr(
                nlpviz, "show", lambda *args, **options: shown.append(nlpviz.plot(*args, **options))
            )
            self.run(program)
        return shown


def other_value(widget, key):
    """A value that a user could give this control next, or None if there is no other."""
    value = widget.value
    match widget.type:
        case "toggle" | "checkbox":
            return not value
        case "text_input" | "text_area":
            words = value.split(" ")
            return " ".join(words[:-1]) if len(words) > 2 else f"{value} 2".strip()
        case "slider" | "number_input":
            step = type(value)(widget.step)
            return value - step if value - step >= widget.min and key not in SHORT else value + step
        case "select_slider":
            at = widget.options.index(str(widget.format_func(value)))
            return type(value)(float(widget.options[at - 1 if at else 1]))
        case "multiselect":
            return json.dumps(value[:-1])
    return None


def changes(run, page):
    """(key, value) for each control of a view. Each of a few options gets its turn, and one of many."""
    for widget in run.app:
        key = (getattr(widget, "key", None) or "").removeprefix(f"{page}-")
        if key in run.options and key != "view":
            others = [option for option in run.options[key] if option != widget.value]
            yield from ((key, option) for option in (others if len(others) <= 3 else others[:1]))
        elif (
            key and not getattr(widget, "disabled", True) and (value := other_value(widget, key)) is not None
        ):
            yield key, value


def assert_program_draws_the_view(run, page, programs, where):
    assert not [error for error in run.errors if "fault in nlpviz" in error], where
    tables = iter(run.tables)
    for key, figure in zip(run.shown, programs.figures(run.python), strict=True):
        if isinstance(figure, Table):
            np.testing.assert_equal(
                {name: list(cells) for name, cells in figure.columns.items()}, next(tables)
            )
        elif (page, key) not in TIMED:
            same = to_json(figure) == run.drawn[key]  # pytest would take minutes to explain two long strings
            assert same, f"{where}: the figure “{key}” is not what this draws:\n{run.python[:1500]}"


def assert_program_saves_the_downloads(run, programs):
    programs.run(re.sub(r"(?m)^# (?=nlpviz\.)|^nlpviz\.show\(.*", "", run.python))
    for name, (_, make) in run.saved.items():
        if name.endswith(".safetensors"):  # its header has no fixed order
            Path("button").write_bytes(make())
            np.testing.assert_equal(*(nlpviz.load(path).to_stored().arrays for path in (name, "button")))
        else:
            same = Path(name).read_bytes() == make()
            assert same, name


@pytest.fixture(scope="module")
def csv_of(browser):
    """The CSV that a figure's button saves, from the app's own scripts."""
    page = browser.new_page()
    page.route(
        "http://localhost/**", lambda route: route.fulfill(path=SCRIPTS / route.request.url.split("/")[-1])
    )
    page.goto("http://localhost/slides.css")
    # A chart's tables come from its data alone, so Plotly need not draw.
    script = """async (json) => {
        const load = (name) => import(`/${name}.js`), [{ render, array }, { csv, chartTables }] =
            await Promise.all([load("figure"), load("csv")]);
        const chart = { render: (_, data) => ({ tables: () => chartTables(data, array), plot: { on() {} },
            area: () => ({ toPixel: () => 0 }) }) };
        document.body.replaceChildren(document.createElement("div"));
        const host = { load: async (name) => (name === "chart" ? chart : load(name)) };
        return csv(await (await render(document.body.firstChild, JSON.parse(json), host)).tables());
    }"""
    yield lambda drawn: list(csv.reader(io.StringIO(page.evaluate(script, drawn))))
    page.close()


def numbers(values):
    if isinstance(values, dict):
        values = np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"])
    flat = np.array(values, object).ravel().tolist()
    return np.array([x for x in flat if type(x) in (int, float) and np.isfinite(x)], float)


def measured(figure):
    """Each array of numbers that a figure shows as it opens. Positions on a labelled axis are not among them."""
    data = figure["data"]
    if figure["table"]:
        yield from (numbers(cells) for _, cells in figure["table"])
    elif figure["module"] == "chart":
        for trace in data["data"]:
            is_grid = trace["type"] in ("heatmap", "contour", "surface")
            for letter in "z" if is_grid else "xyz":
                axis = data["layout"].get(f"{letter}axis{trace.get(f'{letter}axis', '')[1:]}", {})
                if letter in trace and "ticktext" not in axis:
                    yield numbers(trace[letter])
    elif figure["module"] == "stepper":
        yield from measured(data["frames"][min(data["start"], len(data["frames"]) - 1)])
    else:
        for inner in data.get("figures") or filter(None, [data.get("chart")]):
            yield from measured(inner)


def assert_csv_holds_the_figure(drawn, rows, where):
    assert len(rows) > 1 or any(map(any, rows)), where
    cells = {
        cell
        for row in rows
        for cell in row
        if re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", cell) and cell.count(".") < 2
    }
    saved = np.array([-np.inf, *sorted(float(cell) for cell in cells if cell.strip("-.")), np.inf])
    for values in measured(json.loads(drawn)):
        at = np.searchsorted(saved, values)
        gap = np.minimum(saved[at] - values, values - saved[at - 1])
        assert (gap <= 1e-6 * np.abs(values)).all(), f"{where}: the CSV lacks {values[gap.argmax()]}"


class Reached(BaseException):
    pass


def runs_code_of(file, program):
    """Whether a function runs in this file under nlpviz/. The program is stopped as soon as one does."""

    def watch(frame, event, _):
        if frame.f_code.co_filename == path and frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            raise Reached

    path = str(PACKAGE / file)
    sys.settrace(watch)
    try:
        exec(re.sub(r"(?m)^nlpviz\.show\(", "nlpviz.plot(", program), {})
    except Reached:
        return True
    finally:
        sys.settrace(None)
    return False


@pytest.mark.parametrize("page", PAGES)
def test_each_control_keeps_figure_csv_and_python_alike(
    page, open_page, csv_of, data, hub_model, monkeypatch, tmp_path
):
    data("tatoeba")
    if page == "trigger_word":
        hub_model("facebook/wav2vec2-base-960h")
    monkeypatch.chdir(tmp_path)
    programs, checked, threads = Programs(monkeypatch), set(), torch.get_num_threads()

    def check(run, where):
        assert_program_draws_the_view(run, page, programs, where)
        assert torch.get_num_threads() == threads, f"{where} changed the number of torch's threads"
        for key, drawn in run.drawn.items():
            if hash(drawn) not in checked:
                assert_csv_holds_the_figure(drawn, csv_of(drawn), f"{where}, figure “{key}”")
                checked.add(hash(drawn))

    for tab in open_page(page).tabs or [""]:
        run = open_page(page, {"view": tab, **dict.fromkeys(SHORT, 1)} if tab else {})
        if run.jobs:
            check(run, f"{tab}, before its job")
            run = run.change(press=run.jobs[0])
        assert run.shown and not run.errors and not run.stale, tab
        check(run, tab)
        if run.saved:
            assert_program_saves_the_downloads(run, programs)
        files = guide(page).tabs[tab].code
        assert all((PACKAGE / file).is_file() for file in files)
        if (page, tab) not in TUNED | STORED:
            assert runs_code_of(files[0], run.python), f"{tab} does not run the code that it shows"

        start = dict(run.view)
        for key, value in [change for change in changes(run, page) if (page, tab, change[0]) not in SLOW]:
            changed = run.change({key: value})
            check(changed, f"{tab}, with {key} = {value!r}")
            run.change(dict.fromkeys(changed.view) | start, settle=False)
