"""The errors that a user can act on."""


class InputError(ValueError):
    """A file, model or setting is unusable. The message is one line: where, and why."""
