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
    return str(_PAGE.format(title=title, style=Markup(style_sheet.read_text("utf-8")), body=body))
