"""SimCord's preview is a tool for developers. These additions make it a place to play."""

from importlib.resources import files
from pathlib import Path

from simcord.preview._server import PreviewServer

_ADDED = {"/preview.css": "page.css", "/app.js": "page.js"}


def amend(folder: Path) -> None:
    """Append our style and script to the preview's own, in copies that are kept in `folder`.

    The preview has no hook for this, which is one reason why its version is pinned.
    """
    for route, name in _ADDED.items():
        theirs = (files("simcord.preview") / "static" / route.lstrip("/")).read_text("utf-8")
        amended = folder / name
        amended.write_text(theirs + (files(__package__) / name).read_text("utf-8"), "utf-8")
        PreviewServer._STATIC_FILES[route] = str(amended)
    PreviewServer._STATIC_CONTENT_TYPES[str(folder / "page.css")] = "text/css"
