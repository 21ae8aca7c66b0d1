import re
from datetime import date

import pytest

from spacy_perceptron_ner.values import find_values


@pytest.fixture(scope="session")
def check():
    """Compare what is found with a text marked as in `on [Friday|DATE 2021-02-12]`.

    The reference date is Wednesday 17 February 2021. After the label come the dict's values,
    or those of each ambiguous reading with "or" between them.
    """

    def check(marked, reference=date(2021, 2, 17), **options):
        text = re.sub(r"\[(.*?)\|.*?]", r"\1", marked, flags=re.DOTALL)
        for start, end, label, value in reversed(find_values(text, reference, **options)):
            readings = [" ".join(map(str, it.values())) for it in value.get("ambiguous", [value])]
            mark = f"{label} {' or '.join(readings)}"
            text = f"{text[:start]}[{text[start:end]}|{mark}]{text[end:]}"
        assert text == marked

    return check
