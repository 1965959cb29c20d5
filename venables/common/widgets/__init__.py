"""A `Controller` renders HTML, a `Screen` frames it, and a `Panel` carries it to Jupyter."""
