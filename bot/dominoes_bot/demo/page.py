"""SimCord's preview is a tool for developers. These changes make it a place to play.

The preview has no hooks for them, which is one reason why its version is pinned.
"""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from simcord.preview._server import PreviewServer

from dominoes_bot.ui.language import _, reader

ICON = (files("dominoes_bot") / "icon.png").read_bytes()
_ADDED = {"preview.css": "page.css", "app.js": "page.js"}
_TYPES = {
    ".svg": "image/svg+xml",
    ".css": "text/css",
    ".html": "text/html",
    ".js": "application/javascript",
}


def amend(folder: Path) -> None:
    """Serve changed copies of the preview's files, which are kept in `folder`."""
    changes = _changes()
    for name in {*changes, *_ADDED}:
        text = (files("simcord.preview") / "static" / name).read_text("utf-8")
        for theirs, ours in changes.get(name, {}).items():
            assert theirs in text, f"SimCord's {name} no longer has {theirs}"
            text = text.replace(theirs, ours)
        if name in _ADDED:
            text += (files(__package__) / _ADDED[name]).read_text("utf-8")
        _serve("/" if name == "index.html" else f"/{name}", folder / name, text)
    _serve("/icon.svg", folder / "icon.svg", _icon_as_text())


def _serve(route: str, file: Path, text: str) -> None:
    file.write_text(text, "utf-8")
    PreviewServer._STATIC_FILES[route] = str(file)
    PreviewServer._STATIC_CONTENT_TYPES[str(file)] = _TYPES[file.suffix]


def _icon_as_text() -> str:
    """The preview serves only text, so the picture is wrapped in an SVG."""
    image = f'<image width="1" height="1" href="data:image/png;base64,{b64encode(ICON).decode()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{image}</svg>'


def _changes() -> dict[str, dict[str, str]]:
    """Give what to replace in each file: the page's name, and its own few words."""
    name = _("Dominoes")
    credit = _("Demo on SimCord")
    return {
        "index.html": {
            'lang="en"': f'lang="{reader().language.replace("_", "-")}"',
            "SimCord Preview</title>": f'{name}</title><link rel="icon" href="/icon.svg">',
            '<span class="brand-mark" aria-hidden="true">S</span>': (
                '<img class="brand-mark" alt="" src="/icon.svg">'
            ),
            "<strong>SimCord</strong><small>Preview</small>": (
                f"<strong>{name}</strong><small>{credit}</small>"
            ),
            "Viewing as": _("You are"),
            "Load earlier messages": _("Load earlier messages"),
            ">Message</label>": ">" + _("Message") + "</label>",
            ">Send<": ">" + _("Submit") + "<",
            "Newer messages": _("Newer messages"),
        },
        "messages.js": {
            "Only you can see this": _("Only you can see this"),
            "(edited)": _("(edited)"),
            "${invoker} used": _("{name} used", name="${invoker}"),
        },
        "composer.js": {"`Message ${": "`" + _("Type / for commands in") + " ${"},
        "commands.js": {"+${optional} optional": "+${optional}"},
        "components.js": {'"Cancel"': _quoted(_("Cancel")), '"Submit"': _quoted(_("Submit"))},
    }


def _quoted(text: str) -> str:
    return f'"{text}"'
