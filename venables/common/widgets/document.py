"""A whole page of HTML that needs no other file, from a template that extends `document.jinja`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from venables.common.words import counted

if TYPE_CHECKING:
    from jinja2 import Template


def document(template: Path, **values: object) -> str:
    """Its style sheet lies beside the template. Every value is escaped unless it is `Markup`."""
    return _compiled(template).render(values, style=f"{template.stem}.css", counted=counted)


@cache
def _compiled(template: Path) -> "Template":
    import jinja2  # only now, so that the home page starts without it

    folders = jinja2.FileSystemLoader([template.parent, Path(__file__).parent])
    pages = jinja2.Environment(loader=folders, autoescape=True, undefined=jinja2.StrictUndefined)
    pages.filters["percent"] = "{:.0%}".format
    return pages.get_template(template.name)
