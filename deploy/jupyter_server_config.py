"""Adds nlpviz to Jupyter's launcher, through jupyter-server-proxy. See docs/hosting.md."""

import secrets

c = get_config()  # noqa: F821 (Jupyter supplies it)

# Jupyter adds the key to its own user's requests. Other users of the machine can reach the port, but lack the key.
owner_key = secrets.token_urlsafe()
c.ServerProxy.servers = {
    "nlpviz": {
        "command": ["nlpviz", "serve", "--port", "{port}"],
        "environment": {"NLPVIZ_KEY": secrets.token_urlsafe(), "NLPVIZ_OWNER_KEY": owner_key},
        "request_headers_override": {"X-Nlpviz-Key": owner_key},
        "timeout": 120,
        "launcher_entry": {"title": "nlpviz"},
    }
}
