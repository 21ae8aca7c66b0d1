"""A trained model, its saved form, and the recognizer that runs it over arrays."""
