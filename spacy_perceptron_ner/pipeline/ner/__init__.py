"""The `perceptron_ner` component."""
