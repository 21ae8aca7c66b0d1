"""Generative models, trained by counting: naive Bayes, a hidden Markov model and TnT."""
