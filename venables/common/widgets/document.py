"""A whole page of HTML that needs no other file."""

from pathlib import Path

from markupsafe import Markup

_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>{body}</body>
</html>
""")


def document(title: str, style_sheet: Path, body: Markup) -> str:
    style = "".join(sheet.read_text("utf-8") for sheet in (Path(__file__).with_suffix(".css"), style_sheet))
    return str(_PAGE.format(title=title, style=Markup(style), body=body))
