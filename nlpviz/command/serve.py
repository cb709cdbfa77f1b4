"""`nlpviz serve`: hosting the app for a course, behind a proxy. Wrong settings stop it before it listens."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from nlpviz.command.launch import free_port, run
from nlpviz.core.errors import InputError
from nlpviz.core.hosting import hosting, listed

MAKE_A_KEY = 'python -c "import secrets; print(secrets.token_urlsafe())"'
SHORT_KEY = 12  # characters


def serve(
    port: int,
    *,
    address: str,
    base_path: str,
    public: bool,
    origin: str,
    embed: Sequence[str],
    models: Sequence[str],
    lessons: str,
) -> None:
    """Each of the last four options, if it is not given, is taken from its variable."""
    key, owner_key = hosting().key, hosting().owner_key
    check_keys(key, owner_key, public=public)
    base = tidy_base_path(base_path)
    origin = origin or os.environ.get("NLPVIZ_ORIGIN", "")
    lessons = lessons or os.environ.get("NLPVIZ_LESSONS", "")
    if lessons and not Path(lessons).expanduser().is_dir():
        raise InputError(f"The folder of lessons, “{lessons}”, does not exist.")
    if not re.fullmatch(r"\d*(\.\d+)?", os.environ.get("NLPVIZ_MEMORY_GB", "")):
        raise InputError("NLPVIZ_MEMORY_GB must be a number alone, such as 4.")
    variables = {
        "NLPVIZ_MODE": "serve",
        "NLPVIZ_ORIGIN": origin and site(origin),
        "NLPVIZ_EMBED": " ".join(site(each) for each in embed or listed("NLPVIZ_EMBED")),
        "NLPVIZ_MODELS": " ".join(models or listed("NLPVIZ_MODELS")),
        "NLPVIZ_LESSONS": lessons and str(Path(lessons).expanduser().resolve()),
    }
    free_port(port)
    os.environ.update(variables)

    # A server's log is kept and read by others, so it gets no key.
    link = f"{hosting().origin or f'http://{address}:{port}'}{base}/"
    print(f"nlpviz is listening on {address}, port {port}.")
    print(f"For anyone, with no key: {link}" if public else f"For students: {link}?key=<NLPVIZ_KEY>")
    if owner_key:
        print(f"For the lecturer: {link}?key=<NLPVIZ_OWNER_KEY>")
    else:
        print("NLPVIZ_OWNER_KEY is not set, so everyone is a guest.")
    if any(0 < len(each) < SHORT_KEY for each in (key, owner_key)):
        print(f"A key this short can be guessed. To make a good one: {MAKE_A_KEY}")
    # The key is the guard, so any name for this machine will do. A traceback would show the host's folders.
    options = {"server.address": address, "server.allowedHosts": "*", "client.showErrorDetails": "type"}
    run(port, options | {"server.baseUrlPath": base})


def check_keys(key: str, owner_key: str, *, public: bool) -> None:
    if not key and not public:
        raise InputError(
            "nlpviz serve needs a key in the variable NLPVIZ_KEY, which students give as ?key= in their link.\n"
            f"To make one: {MAKE_A_KEY}\nTo let in anyone who can reach the server, add --public."
        )
    if key and public:
        raise InputError("--public lets anyone in, but NLPVIZ_KEY is set: leave out one of the two.")
    if key and key == owner_key:
        raise InputError(
            "NLPVIZ_OWNER_KEY must differ from NLPVIZ_KEY, or every student would be the lecturer."
        )
    if re.search(r"[^!-~]|[&#%]", key + owner_key):
        raise InputError("A key goes into a link, so it must be ASCII, with no space, &, # or %.")


def tidy_base_path(text: str) -> str:
    """From "nlp" or "/nlp/", "/nlp". From "" or "/", nothing."""
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w@~+.-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise InputError(
            f"“{text}” is not a base path. Give one such as /nlp, of letters, digits and - _ . @ ~ +"
        )
    return "".join(f"/{part}" for part in parts)


def site(text: str) -> str:
    """The scheme, host and port of an address, as a browser writes them. The scheme is https if none is given."""
    try:
        address = urlsplit(text.lower() if "://" in text else f"https://{text.lower()}")
        is_valid = re.fullmatch(
            r"https?://(\*\.)?[a-z0-9.-]+(:\d+)?", found := f"{address.scheme}://{address.netloc}"
        )
    except ValueError:
        is_valid = None
    if not is_valid:
        raise InputError(f"“{text}” is not a site. Give one such as https://moodle.example.edu.")
    return found.removesuffix(":443" if address.scheme == "https" else ":80")
