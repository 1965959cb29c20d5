"""The pentagon, as scenes and figures."""
