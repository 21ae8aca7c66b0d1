"""Linear-chain models over plain arrays: tag encodings, the lattice, weights and learners."""
