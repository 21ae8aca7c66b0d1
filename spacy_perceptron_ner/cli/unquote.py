"""`python -m spacy_perceptron_ner.cli.unquote MODULE ARGUMENT...` runs the steps of project.yml.

A path with spaces needs quotation marks there, and on Windows spaCy passes them on with the path.
"""

import runpy
import sys


def _unquoted(argument: str) -> str:
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == '"' else argument


if __name__ == "__main__":
    sys.argv = list(map(_unquoted, sys.argv[1:]))
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
