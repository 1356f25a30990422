"""Pictures, with Matplotlib alone: a trace and a moment go in, a picture comes out.

A panel is a function that draws what stays fixed on its axes and returns an `Update`,
which moves the rest to a given `Moment`.
"""
