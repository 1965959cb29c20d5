"""The compiled fast path: the only second statement of the rules. Tests hold it to the engine.

Importing this package is free; `loader` brings in numba on first use.
"""
