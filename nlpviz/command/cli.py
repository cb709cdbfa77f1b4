"""The `nlpviz` command."""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="nlpviz", description="With no command, starts the app.")
    parser.add_argument(
        "--port", type=int, help="the port to listen on (default: 8501, or the next free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--share", action="store_true", help="serve the network too, behind a random key")
    commands = parser.add_subparsers(dest="command")
    _add_serve(commands.add_parser("serve", help="host the app for a course, behind the key in NLPVIZ_KEY"))
    fetch = commands.add_parser("fetch", help="download models and data before a lecture")
    fetch.add_argument(
        "chapters", nargs="*", metavar="CHAPTER", help="such as words or speech (default: all)"
    )
    fetch.add_argument("--list", action="store_true", help="only list what is present")
    _add_export(commands.add_parser("export", help="write the course as a static site"))
    train = commands.add_parser("train", help="rebuild a bundled model and its card")
    train.add_argument("name", metavar="NAME")
    arguments = parser.parse_args(argv)
    try:
        if arguments.command == "train":
            from nlpviz.io import models

            print(json.dumps(models.train(arguments.name, printer()), indent=2))
        elif arguments.command == "fetch":
            from nlpviz.command.fetch import fetch_chapters

            fetch_chapters(arguments.chapters, only_list=arguments.list, report=printer())
        elif arguments.command == "export":
            from nlpviz.command.export import export

            export(arguments.folder, arguments.chapters, app=arguments.app, report=printer())
        elif arguments.command == "serve":
            from nlpviz.command.serve import serve

            names = ("address", "base_path", "public", "origin", "embed", "models", "lessons")
            port = 8501 if arguments.port is None else arguments.port
            serve(port, **{name: getattr(arguments, name) for name in names})
        else:
            from nlpviz.command.launch import launch

            launch(arguments.port, browser=not arguments.no_browser, share=arguments.share)
    except InputError as error:
        sys.exit(str(error))


def _add_serve(serve: argparse.ArgumentParser) -> None:
    serve.description = "Students give NLPVIZ_KEY as ?key= in their link, and the lecturer NLPVIZ_OWNER_KEY."
    add = serve.add_argument
    add("--port", type=int, default=argparse.SUPPRESS, help="the port to listen on (default: 8501)")
    add("--address", default="127.0.0.1", help="where to listen (default: 127.0.0.1; 0.0.0.0 is everywhere)")
    add("--base-path", default="", metavar="PATH", help="serve under this path, such as /nlp")
    add("--public", action="store_true", help="let anyone in, with no key")
    add("--origin", default="", metavar="SITE", help="the site in the browser's address, if a proxy hides it")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--embed", metavar="SITE", help="sites that may show the app in a frame", **several)
    add("--models", metavar="NAME", help="hub models for guests, or none (default: those listed)", **several)
    add("--lessons", default="", metavar="FOLDER", help="a folder of the course's lessons")


def _add_export(export: argparse.ArgumentParser) -> None:
    export.description = "The site needs no Python and no network. The folder's other files stay as they are."
    add = export.add_argument
    add("folder", metavar="FOLDER", help="where to write index.html and course/")
    add("chapters", nargs="*", metavar="CHAPTER", help="such as words or speech (default: all)")
    add("--app", default="", metavar="URL", help="the address of a running app, for each view to link to")


def printer(every: float = 5.0) -> Report:
    """A report that prints a line every few seconds, with the newest value of each curve."""
    newest: dict[str, float] = {}
    start = printed = time.monotonic()

    def report(progress: Progress) -> None:
        nonlocal printed
        newest.update(progress.curves)
        if (now := time.monotonic()) - printed >= every:
            curves = "  ".join(f"{name} {value:.4g}" for name, value in newest.items())
            print(f"{now - start:5.0f} s {progress.fraction:4.0%}  {progress.note}  {curves}", flush=True)
            printed = now

    return report
