import pytest

from spacy_perceptron_ner.errors import InputError

NAMES = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value"
POS = "de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue"


def tsv(layers, rows):
    header = "".join(f"#T_SP={layer}\n" for layer in layers)
    body = "".join(row.replace(" ", "\t") + "\t\n" for row in rows)
    return f"#FORMAT=WebAnno TSV 3.3\n{header}\n\n#Text=Some text\n{body}"


def test_stacked_spans_emoji_and_escapes(read, show, group):
    rows = [
        "1-1 0-2 🌧 SYM _ _",
        "1-2 3-7 Tarn NNP *[1]|http://x.example[2] ORG[1]|LOC[2]",
        "1-3 8-12 Club NNP *[1] ORG[1]",
        "1-4 12-13 \\; : _ _",
        "2-1 14-17 Oda NNP * A\\_B\\|C",
        "2-2 18-21 Ilo NNP * PER",
        "2-3 22-25 ran VBD * *",
    ]
    docs = read(tsv([POS, NAMES], rows), "a.tsv", spans_key="sc")
    assert docs[0].text == "🌧 Tarn Club; Oda Ilo ran"
    assert show(docs) == "🌧 [Tarn Club]ORG ; / [Oda]A_B|C [Ilo]PER ran?"
    assert group(docs) == ["Tarn Club/ORG", "Tarn/LOC", "Oda/A_B|C", "Ilo/PER"]


def test_parts_of_tokens_are_misaligned(read, show):
    rows = ["1-1 0-8 TarnHill _ _", "1-1.1 0-4 Tarn * LOC", "1-1.2 4-4  * X", "1-2 9-11 is _ _"]
    assert show(read(tsv([NAMES], rows))) == "TarnHill? is"
    assert show(read(tsv([NAMES], rows), alignment="expand")) == "[TarnHill]LOC is"


@pytest.mark.parametrize(
    "content",
    [
        tsv(["webanno.custom.Actor|kind"], ["1-1 0-3 Oda PER", "1-2 4-7 ran _"]),
        tsv(["webanno.custom.PER|", "webanno.custom.LOC|"], ["1-1 0-3 Oda * _", "1-2 4-7 ran _ _"]),
        "1-1\t0-3\tOda\t*[1]\tPER[1]\n1-2\t4-7\tran\t_\t_\n",
    ],
    ids=["custom layer", "layers without features", "no header"],
)
def test_other_layers(read, show, content):
    assert show(read(content)) == "[Oda]PER ran"


def test_a_choice_of_features_is_the_users(read, show):
    content = tsv(["webanno.custom.Actor|kind|role"], ["1-1 0-3 Oda PER agent"])
    with pytest.raises(InputError, match=r"`tag_column`, one of Actor\.kind, Actor\.role"):
        read(content)
    assert show(read(content, tag_column="role")) == "[Oda]agent"


def test_a_short_row_is_refused(read):
    with pytest.raises(InputError, match="line 6: has fewer cells"):
        read(tsv([NAMES], ["1-1 0-3 Oda *"]))
