import pytest

from spacy_perceptron_ner.corpus import CHUNKS, read_docs
from spacy_perceptron_ner.corpus.columns.passages import HEAD_LINES
from spacy_perceptron_ner.errors import InputError

ODD_FILES = {
    "documents": (
        "-DOCSTART- -X- -X- O\n\nTarn NNP I-NP B-LOC\n\n-DOCSTART- O\n\nOda NNP I-NP B-PER\n",
        "[Tarn]LOC // [Oda]PER",
    ),
    "first document unmarked": (
        "a O\n\nb O\n\n-DOCSTART- O\n\nc O\n\n-DOCSTART- O\n",
        "a / b // c",
    ),
    "newdoc": ("# newdoc id = 1\na\tO\n\nb\tO\n\n# newdoc\nc\tO\n", "a / b // c"),
    "space in a word": ("in\tO\nPort Elm\tB-LOC\n.\tO\n", "in [Port Elm]LOC ."),
    "no-break space": ("a O\n10\xa0000 O\nb O\n", "a 10\xa0000 b"),
    "hash words": ("#tarn\tB-LOC\nis\tO\n#\tO\n1\tO\n", "[#tarn]LOC is # 1"),
    "hash with its POS": ("# # - O\none CD - O\n", "# one"),
    "metadata": ("# sent_id = 7\nOda\tB-PER\n", "[Oda]PER"),
    "metadata as wide as a row": ("# sent_id = 7\nOda NNP I-NP B-PER\n", "[Oda]PER"),
    "comment as wide as a row": ("# draft\nOda B-PER\n", "[Oda]PER"),
    "windows": ("\ufeffOda B-PER\r\n\r\n\r\nTarn B-LOC", "[Oda]PER // [Tarn]LOC"),
    "joined files": ("\ufeffOda B-PER\n\n\ufeffTarn B-LOC\n", "[Oda]PER // [Tarn]LOC"),
    "symbols": ("its PRP$ O\n$ $ O\n9 CD O\n? . O\n", "its $ 9 ?"),
    "index and extras": ("1\tOda\tB-PER\t-\tx\n", "[Oda]PER"),
    "initial in the last column": ("1\tOda\tB-PER\ts\n2\tran\tO\ts\n", "[Oda]PER ran"),
    "tag first": ("B-PER\tOda\nO\tran\n", "[Oda]PER ran"),
    "words like headings": ("Word NE B-MISC\nist VAFIN O\n", "[Word]MISC ist"),
    "words like tags": ("I O\nU-boat O\nO O\n", "I U-boat O"),
    "bare quotation marks": ('"\tO\n"Oda"\tB-PER\n"\tO\n', '" ["Oda"]PER "'),
    "quoted tabs": ('""""\tO\nOda\tB-PER\n', '" [Oda]PER'),
    "unknown tag": ("Oda\tB-PER\nmet\t-\nus\tO\n", "[Oda]PER met? us"),
    "entity at a break": ("Oda I-PER\n\nIlo I-PER\n", "[Oda]PER // [Ilo]PER"),
    "document column": ("doc,sent,word,tag\na,1,x,O\na,2,y,O\nb,1,z,O\n", "x / y // z"),
}

SAVED_OTHERWISE = {
    "tabs": "Oda\tB-PER\n,\tO\n\nTarn\tB-LOC\n",
    "old Mac line ends": "Oda B-PER\r, O\r\rTarn B-LOC\r",
    "padded": "  Oda   B-PER \n  ,     O  \n \t\n  Tarn  B-LOC\n\n\n",
    "padded tabs": "Oda \t B-PER\n,\tO \n\t\nTarn\tB-LOC\t\n",
    "a space among tabs": "Oda\tB-PER\n, O\n\nTarn\tB-LOC\n",
    "a tab among spaces": "Oda B-PER\n,\tO\n\nTarn B-LOC\n",
    "header": "word tag\nOda B-PER\n, O\n\nTarn B-LOC\n",
    "title": "Names, by hand\n\nToken\tNER\nOda\tB-PER\n,\tO\n\nTarn\tB-LOC\n",
    "commas": 'Oda,B-PER\n",",O\n,\nTarn,B-LOC\n',
    "semicolons": "Oda;B-PER;\n,;O;\n;;\nTarn;B-LOC;\n",
    "bars": "Oda|B-PER\n,|O\n\nTarn|B-LOC\n",
    "all quoted": '"word"\t"tag"\n"Oda"\t"B-PER"\n","\t"O"\n\n"Tarn"\t"B-LOC"\n',
    "numbered once": 'Sentence #,Word,Tag\nSentence: 1,Oda,B-PER\n,",",O\nSentence: 2,Tarn,B-LOC',
    "data frame": ',sentence_id,words,labels\n0,7,Oda,B-PER\n\n1,7,",",O\n2,8,Tarn,B-LOC\n',
    "numbered, no header": "1\tOda\tB-PER\n1\t,\tO\n2\tTarn\tB-LOC\n",
}

TAGS = {
    "I-PER I-PER B-PER O": ("[a b]PER [c]PER d", "iob1"),
    "I-PER I-PER O I-LOC": ("[a b]PER c [d]LOC", "io"),
    "U-LOC U-LOC B-PER L-PER": ("[a]LOC [b]LOC [c d]PER", "bilou"),
    "S-LOC S-LOC B-PER E-PER": ("[a]LOC [b]LOC [c d]PER", "iobes"),
    "S-LOC B-PER M-PER E-PER": ("[a]LOC [b c d]PER", "bmes"),
    "B-work-of-art I-work-of-art": ("[a b]work-of-art", "iob"),
    "ORG ORG O PER": ("[a b]ORG c [d]PER", "io"),
    "E-MAIL ORG O PER": ("[a]E-MAIL [b]ORG c [d]PER", "io"),
    "B I O B": ("[a b]ENTITY c [d]ENTITY", "iob"),
    "B_ORG I_ORG O": ("[a b]ORG c", "iob"),
    "ORG-B ORG-I O": ("[a b]ORG c", "iob"),
    "b-org i-org o": ("[a b]org c", "iob"),
}

FAULTS = {
    "Oda\tB-PER\nran\t\n": "line 2: the tag is missing",
    "Oda B-PER\nran\nfar O\n": "line 2: expected 2 columns",
    "Oda B-PER\nPort Elm B-LOC\nfar O\n": "line 2: expected 2 columns",
    "Oda B-PER\nran O\nfar O\nto 0\nTarn B-LOC\n": "line 4: '0' is not a tag",
    "Wort Klasse\nOda B-PER\nran O\n": "line 1: 'Klasse' is not a tag",
    "Oda ran to Tarn.\n": "no column of tags",
    "Oda NNP\nran VBD\n": "no column of tags",
    "": "empty",
    "word,tag\n": "empty",
    "\n-DOCSTART- O\n\n": "empty",
}


@pytest.mark.parametrize(("content", "expected"), ODD_FILES.values(), ids=ODD_FILES)
def test_odd_files(read, show, content, expected):
    assert show(read(content)) == expected


@pytest.mark.parametrize("content", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_the_way_a_file_was_saved_changes_nothing(read, show, content):
    assert show(read(content)) == "[Oda]PER , // [Tarn]LOC"


@pytest.mark.parametrize("tags", TAGS)
def test_tag_schemes(read, show, summary, tags):
    docs = read("".join(f"{w} {tag}\n" for w, tag in zip("abcd", tags.split(), strict=False)))
    assert (show(docs), *summary.schemes) == TAGS[tags]
    assert not summary.repairs


@pytest.mark.parametrize(("content", "message"), FAULTS.items())
def test_faults_name_file_and_cause(read, content, message):
    with pytest.raises(InputError, match=f"data.txt.*{message}"):
        read(content)


def test_pos_and_chunks_are_kept(read):
    (doc,) = read("Oda NNP I-NP I-PER\nran VBD I-VP O\n")
    assert [token.tag_ for token in doc] == ["NNP", "VBD"]
    assert doc.user_data[CHUNKS] == ["I-NP", "I-VP"]


def test_the_last_tag_column_is_used_and_said(read, show, summary):
    assert show(read("Oda NNP B-NP B-PER\n")) == "[Oda]PER"
    assert "tags from column 4; column 3 could be the tags too" in str(summary)


@pytest.mark.parametrize("column", [3, "3", -2, "phrase"])
def test_an_option_chooses_the_tag_column(read, show, column):
    (doc,) = read("word pos phrase ner\nOda NNP B-NP B-PER\n", tag_column=column)
    assert show([doc]) == "[Oda]NP"
    assert CHUNKS not in doc.user_data


def test_options_choose_columns_that_cannot_be_recognised(read, show):
    assert (
        show(read("x Oda PER\ny Tarn LOC\n", word_column=2, tag_column=3)) == "[Oda]PER [Tarn]LOC"
    )


@pytest.mark.parametrize("column", [0, 3, "ner"])
def test_a_column_that_is_not_there(read, column):
    with pytest.raises(InputError, match=r"data\.txt: `tag_column`"):
        read("Oda B-PER\n", tag_column=column)


def test_repairs_are_counted_and_placed(read, show, summary, tmp_path):
    docs = read("a\tB-X\nb\tO\n\tO\nc\tB-X\nd\tO\ne\tI-X\n")
    assert show(docs) == "[a]X b [c]X d [e]X"
    assert str(summary).replace(str(tmp_path / "data.txt"), "F").split("\n  ") == [
        "Documents: 1; tokens: 5; entities: 3 (X 3); scheme: IOB",
        "Rows without a word, skipped: 1 (F, line 3)",
        "Entities that break the rules of IOB, repaired: 1 (F, line 6)",
    ]


def test_conllu_gives_words_and_pos(read, show):
    rows = [
        "1-2 Oda's _ _ _ _ _ _ _ _",
        "1 Oda Oda PROPN NNP _ 3 nsubj _ _",
        "2 's be AUX VBZ _ 3 cop _ _",
        "2.1 is be AUX VBZ _ _ _ _ _",
        "3 _ _ SYM NFP _ 0 root _ _",
    ]
    (doc,) = read("# text = Oda's _\n" + "\n".join(rows).replace(" ", "\t"))
    assert show([doc]) == "Oda? 's? _?"
    assert [token.tag_ for token in doc] == ["NNP", "VBZ", "NFP"]


def test_untagged_columns_are_docs_but_not_gold(english, write, show):
    assert show(read_docs(write("Oda NNP\nran VBD\n", "a.conll"), english)) == "Oda? ran?"


def test_marks_and_the_scheme_are_found_past_the_opening(read, summary):
    docs = read("a I-X\n" * HEAD_LINES + "\n-DOCSTART- O\n\nb I-X\nc B-X\n\nd O\n")
    assert [len(doc) for doc in docs] == [HEAD_LINES, 3]
    assert summary.schemes == {"iob1"}
