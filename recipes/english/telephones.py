"""Made-up telephone numbers. The corpora have so few that a model would take them for dates."""

import random
import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus.docs import set_entities

_COUNT = 1_500
_FORMATS = (
    *("###-###-####", "(###) ###-####", "###.###.####", "### ### ####", "###-####"),
    *("1-800-###-####", "+1 ### ### ####", "+1 (###) ###-####", "+## ## #### ####"),
    *("+## ### ### ###", "+## # ## ## ## ##", "0## #### ####", "0#### ######", "0### ### ####"),
)
_SETTINGS = (
    *("{}", "{}", "Tel: {}", "Phone {}", "Fax: {}", "Mobile: {} |", "or text {} for details."),
    *("Call me on {}.", "You can reach us at {} if needed.", "my number is {}", ", {}, thanks"),
)


def telephone_lines(nlp: Language) -> Iterator[Doc]:
    chance = random.Random(0)
    for _ in range(_COUNT):
        line = chance.choice(_SETTINGS).format(chance.choice(_FORMATS))
        doc = nlp.make_doc(re.sub("#", lambda _: str(chance.randrange(10)), line))
        set_entities(doc, [])
        yield doc
