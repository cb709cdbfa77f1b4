"""Writing a site into a folder that may hold other files. A list of checksums says which ones are the site's."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from nlpviz.core.errors import InputError
from nlpviz.io.files import replacing

INDEX, INSIDE = "index.html", "course"  # all other files are in this subfolder
LIST = f"{INSIDE}/nlpviz-files.txt"


def check(folder: Path, names: Iterable[str] = ()) -> None:
    """Refuse a folder that cannot be written, or where these files or the last export's would replace the user's."""
    with _explained(folder):
        ours = _listed(folder)
        for name in (INDEX, *names):
            if (folder / name).exists() and _line_of(folder, name) not in ours:
                raise InputError(
                    f"{folder / name} would be replaced, and it is not as an export left it. "
                    "Move it, or choose another folder."
                )
        (folder / INSIDE).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder / INSIDE).close()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the last export. Of its files that are no longer needed, those that nobody has changed are removed."""
    check(folder, files)
    with _explained(folder):
        old, new = _listed(folder), {_line(name, data) for name, data in files.items()}
        _save_list(folder, old | new)  # first, so that an export that is stopped can be run again
        for name, data in files.items():
            _save(folder / name, data)
        for path in list((folder / INSIDE).rglob("*")):
            name = path.relative_to(folder).as_posix()
            if name not in files and _line_of(folder, name) in old:
                path.unlink()
        _save_list(folder, new)


def _line(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"


def _line_of(folder: Path, name: str) -> str | None:
    return _line(name, (folder / name).read_bytes()) if (folder / name).is_file() else None


def _listed(folder: Path) -> set[str]:
    path = folder / LIST
    return set(path.read_text(encoding="utf-8", errors="replace").splitlines()) if path.is_file() else set()


def _save_list(folder: Path, lines: set[str]) -> None:
    _save(folder / LIST, "".join(f"{line}\n" for line in sorted(lines)).encode())


def _save(path: Path, data: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(data)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"The site cannot be written to {folder}: {error.strerror}.") from error
