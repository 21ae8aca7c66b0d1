"""Files with a whole text in each record: JSON, JSON Lines and tables."""
