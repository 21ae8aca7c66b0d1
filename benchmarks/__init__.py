"""Each module is one benchmark or one peer. Run them from the top of the repository."""
