"""Building the bundled English model."""
