"""From examples to a model: gold arrays, batches and their variations, and the loop."""
