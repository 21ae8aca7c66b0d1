"""How the bundled model and lexicon are built. None of this is in the wheel."""
