"""A page's markup as one HTML file that holds its own styles and fonts, and no script."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template

from markupsafe import Markup, escape

from sabr.ui import markup, panel
from sabr.ui.takeaway.byline import SIMULATED, byline
from sabr.ui.view import View

# Text is escaped by now, so a quote can only belong to an attribute of our own.
_LINK_INTO_THE_APP = re.compile(r' href="(?!https?://)[^"]*"')


def report_html(view: View, title: str, parts: Sequence[str]) -> str:
    simulated = markup.note(SIMULATED, "simulated") if view.ratings.dataset.simulated else ""
    body = Markup(_LINK_INTO_THE_APP.sub("", Markup().join(parts)))
    blanks = {"title": title, "byline": byline(view), "simulated": simulated, "body": body, "style": _style()}
    template = Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    return template.substitute({name: escape(value) for name, value in blanks.items()})


@cache
def _style() -> Markup:
    def embedded(found: re.Match[str]) -> str:
        return f"data:font/woff2;base64,{b64encode((panel.FONTS / found[1]).read_bytes()).decode()}"

    faces = re.findall(r"@font-face {.*}", (panel.FOLDER / "page.css").read_text(encoding="utf-8"))
    return Markup(re.sub(r"FONTS/([\w.-]+)", embedded, "\n".join(faces)) + panel.STYLE)
