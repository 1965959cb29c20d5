"""An answer, folded away in a Markdown cell. The output of a code cell would show once it is run."""

import re

_FOLDED = """<details><summary>Show the answer</summary>

```python
{code}
```

```text
{output}
```

</details>"""
_PARTS = re.compile(r"```python\n(.*?)\n```\s*```text\n(.*?)\n```", re.DOTALL)


def is_answer(cell) -> bool:
    return "solution" in cell.metadata.get("tags", ())


def folded(code: str, output: str) -> str:
    return _FOLDED.format(code=code, output=output.rstrip())


def unfolded(cell) -> tuple[str, str]:
    """Its code, and the output that it states."""
    return _PARTS.search(cell.source).groups()


def text_of(outputs) -> str:
    return "".join(it.text if it.output_type == "stream" else it.data["text/plain"] for it in outputs)
