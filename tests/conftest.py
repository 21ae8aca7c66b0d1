import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run():
    """Run `perceptron-ner` in a process of its own, as a user does."""

    def run(*arguments, stdin=None, **options):
        command = [sys.executable, "-m", "spacy_perceptron_ner", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", check=False, **options
        )

    return run
