"""The deep search behind `master`, `evaluate` and `solve`.

It is compiled apart from the rest, on first use.
"""
