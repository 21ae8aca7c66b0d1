"""The errors that a user can act on."""


class InputError(ValueError):
    """A file, model or setting is unusable. The message is one line: where, and why."""


def check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{option}: {value!r} is not one of {', '.join(choices)}")
