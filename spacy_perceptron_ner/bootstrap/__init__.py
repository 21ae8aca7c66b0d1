"""Labelling raw text from a few seed rules, after Collins and Singer (1999)."""
