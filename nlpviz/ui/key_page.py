"""The page for a visitor with no key, or with a wrong or old one. It needs no other file, since none is served."""

from collections.abc import Sequence
from html import escape
from urllib.parse import urlencode

from starlette.responses import HTMLResponse

STYLE = """
:root { color-scheme: light dark; font: 1.1rem/1.5 system-ui, sans-serif }
main { max-width: 34rem; margin: 12vh auto; padding: 0 1rem }
h1 { font-size: 1.6rem }
label { display: block }
input, button { font: inherit; padding: 0.3rem 0.8rem }
small { opacity: 0.8 }
"""


def key_page(view: Sequence[tuple[str, str]], *, wrong: bool, admitted: bool = False) -> HTMLResponse:
    """`view` is the address's other settings, which the form carries on. `admitted`: they need no new key."""
    title = "This key is wrong or out of date" if wrong else "This nlpviz needs a key"
    cause = "The key may have changed, or part of the link may be missing. " if wrong else ""
    kept = "".join(
        f'<input type="hidden" name="{escape(name)}" value="{escape(text)}">' for name, text in view
    )
    onward = f'<p>Or <a href="?{escape(urlencode(view))}">go on without this key</a>.</p>' if admitted else ""
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{STYLE}</style>
<main>
<h1>{title}</h1>
<p>{cause}Open the current link from your course's page, or ask your lecturer for it.</p>
<form>
<label for="key">Or paste the link or its key here:</label>
<input id="key" name="key" type="password" autocomplete="off" required>{kept}
<button>Open</button>
</form>
{onward}
<p><small>If the right key brings you back here, allow cookies for this site, or open the link in a tab of its own.
If you started the app yourself, your link is in its terminal.</small></p>
</main>
</html>"""
    return HTMLResponse(page, 403, {"cache-control": "no-store"})
