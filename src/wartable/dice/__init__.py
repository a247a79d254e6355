"""Dice as data. One `Mechanic` has two readers: the roller, which plays it, and the solver, which gives its odds."""
