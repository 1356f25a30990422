"""Pictures, with Matplotlib alone: a trace and a moment go in, a picture comes out.

A panel is a function that puts all its artists on its axes and returns an `Update`,
which changes them to show a given `Moment`.
"""
