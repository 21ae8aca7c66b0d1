"""spaCy components and registered functions: from a Doc to arrays and back."""
