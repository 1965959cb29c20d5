"""A lesson's text and printed form, and learners' progress."""
