import pytest
import spacy

from spacy_perceptron_ner.corpus import ReadOptions, Summary, read_gold


@pytest.fixture(scope="session")
def english():
    return spacy.blank("en")


@pytest.fixture
def write(tmp_path):
    def write(content, name="data.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def summary():
    return Summary()


@pytest.fixture
def read(english, write, summary):
    def read(content, name="data.txt", **options):
        return list(read_gold(write(content, name), english, ReadOptions(**options), summary))

    return read


@pytest.fixture(scope="session")
def show():
    """Docs as `[Oda Venn]PER left / a sentence // a document`, with `?` on unknown tokens."""

    def show_token(token):
        doc, i = token.doc, token.i
        opening = "/ " * bool(i and token.is_sent_start) + "[" * (token.ent_iob_ == "B")
        is_last = token.ent_type_ and (i + 1 == len(doc) or doc[i + 1].ent_iob_ != "I")
        closing = f"]{token.ent_type_}" if is_last else "?" * (token.ent_iob == 0)
        return opening + token.text + closing

    return lambda docs: " // ".join(" ".join(map(show_token, doc)) for doc in docs)


@pytest.fixture(scope="session")
def group():
    """The text and label of each span in the group "sc" of some Docs."""
    return lambda docs: [f"{span.text}/{span.label_}" for doc in docs for span in doc.spans["sc"]]


@pytest.fixture
def counts(summary):
    """How often each kind of repair was made, by the words before its comma."""
    return lambda: {kind.split(",")[0]: places.count for kind, places in summary.repairs.items()}
