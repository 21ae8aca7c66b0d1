"""Files with a token in each row."""
