"""The compiled half of the solver. Only `solver.engine` calls it; importing it loads numba."""
