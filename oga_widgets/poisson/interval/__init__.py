"""One dimension. The atoms are neurons, and every function is a vector of its slopes and values at Gauss nodes."""
