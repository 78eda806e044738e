"""Classing a sentence by meaning: the model, the examples that teach it, and fitting the one to the other."""
