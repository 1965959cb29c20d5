"""A lesson's text: paragraphs, lists, bold, italics and code. Everything else stays plain text."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("zero").enable(["list", "emphasis", "backticks", "escape"])


def to_html(text: str) -> Markup:
    return Markup(_markdown.render(text))


def to_paragraphs(text: str) -> list[str]:
    paragraphs, bullet = [], ""
    for token in _markdown.parse(text):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "inline":
            paragraphs.append(bullet + "".join(part.content for part in token.children or ()))
            bullet = ""
    return paragraphs
