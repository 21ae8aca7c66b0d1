"""From words to feature keys."""
