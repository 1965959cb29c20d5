"""Pictures: a scene of plain shapes, and painters for SVG and matplotlib."""
