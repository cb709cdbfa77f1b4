"""How the app is served. The command leaves its settings in the environment, where every process finds them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from nlpviz.core.errors import InputError

_asked_by_host = ContextVar("asked by the host", default=False)


class Hosting(NamedTuple):
    mode: str = ""  # "share", "serve", "export", or "" for one person on their own machine
    key: str = ""
    owner_key: str = ""
    origin: str = ""  # the scheme and host in the browser's address, where a proxy hides them
    embed: tuple[str, ...] = ()  # the sites that may show the app in a frame
    models: tuple[str, ...] | None = (
        None  # the hub models that guests may use; None for those that pages list
    )

    @property
    def has_guests(self) -> bool:
        return bool(self.mode or self.key)

    @property
    def is_export(self) -> bool:
        """The static site is for anyone to read, so it uses nothing that this machine has downloaded."""
        return self.mode == "export"


def hosting() -> Hosting:
    models = listed("NLPVIZ_MODELS")
    return Hosting(
        mode=os.environ.get("NLPVIZ_MODE", ""),
        key=os.environ.get("NLPVIZ_KEY", "").strip(),
        owner_key=os.environ.get("NLPVIZ_OWNER_KEY", "").strip(),
        origin=os.environ.get("NLPVIZ_ORIGIN", ""),
        embed=listed("NLPVIZ_EMBED"),
        models=() if models == ("none",) else models or None,
    )


def listed(variable: str) -> tuple[str, ...]:
    """The names in a variable, which spaces or commas separate."""
    return tuple(os.environ.get(variable, "").replace(",", " ").split())


@contextmanager
def asked_by_host() -> Iterator[None]:
    """Downloads may start inside this, even in an app that has guests."""
    token = _asked_by_host.set(True)
    try:
        yield
    finally:
        _asked_by_host.reset(token)


def check_download(title: str) -> None:
    """Many calls download what they lack. With guests about, only the host's click on Download may do that."""
    if hosting().mode and not _asked_by_host.get():
        raise only_the_host(title)


def only_the_host(title: str) -> InputError:
    return InputError(f"This view needs a download ({title}), which only the host of the app can start.")
