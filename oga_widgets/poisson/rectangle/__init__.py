"""Two dimensions. The loop and the projections are those of 1D; the atoms are ridges, and they have no vectors."""
