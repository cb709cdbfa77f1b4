"""The `nlpviz` command."""

import argparse
import json
import sys
import time
from collections.abc import Sequence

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
    fetch = commands.add_parser("fetch", help="download models and data before a lecture")
    fetch.add_argument(
        "chapters", nargs="*", metavar="CHAPTER", help="such as words or speech (default: all)"
    )
    fetch.add_argument("--list", action="store_true", help="only list what is present")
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
        else:
            from nlpviz.command.launch import launch

            launch(arguments.port, browser=not arguments.no_browser, share=arguments.share)
    except InputError as error:
        sys.exit(str(error))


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
