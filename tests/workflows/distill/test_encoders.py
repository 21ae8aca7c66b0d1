"""Teachers from Hugging Face, with a tiny encoder. Collected only where PyTorch is installed."""

import json
import re
import shutil
import string

import pytest
import spacy
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.distill import encoder as encoder_module
from spacy_perceptron_ner.workflows.distill import fine_tuning, teacher_and_student
from spacy_perceptron_ner.workflows.distill.encoder import Encoder
from spacy_perceptron_ner.workflows.distill.fine_tuning import fine_tuned

SPECIAL = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}
EPOCHS = 25


def found(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.fixture(scope="module", autouse=True)
def high_rate():
    """An encoder that knows nothing has far to go."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fine_tuning, "_RATE", 10 * fine_tuning._RATE)
        yield


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, lines):
    """A folder with an untrained BERT. Its pieces are the first three letters of words, or one."""
    stems = {word[:3] for line in lines for word in re.findall(r"[A-Za-z]+", line)}
    letters = string.ascii_letters + string.digits + ".,"
    pieces = [*SPECIAL.values(), *sorted({*stems, *letters}), *(f"##{it}" for it in letters)]
    tokenizer = Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=3,
        num_attention_heads=1,
        intermediate_size=16,
        max_position_embeddings=64,
    )
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    model = transformers.BertModel(config)
    model.embeddings.word_embeddings.weight.data *= 50  # Words must stand out from positions.
    model.save_pretrained(folder)
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **SPECIAL)
    fast.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tagger(encoder, gold, tmp_path_factory):
    """A folder with a token-classification model."""
    cache = tmp_path_factory.mktemp("cache")
    fine_tuned(str(encoder), gold, cache, EPOCHS, print)
    [folder] = cache.iterdir()
    return folder


def changed_copy(folder, place, **config):
    file = shutil.copytree(folder, place) / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | config))
    return place


def test_train_with_a_teacher(command, encoder, gold, lines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spacy.tokens.DocBin(docs=gold).to_disk("gold.spacy")
    (tmp_path / "texts.txt").write_text("\n".join(lines[len(gold) :]), "utf-8")
    arguments = ["train", "gold.spacy", "--teacher", f"hf:{encoder}", "--unlabelled", "texts.txt"]
    arguments += ["--teacher-epochs", EPOCHS, "--no-lexicon", "--output", "model"]
    status, results, notes = command(*arguments)
    assert status == 0, notes
    scores = re.match(r"Dev F1: teacher (.*), student (.*), perceptron alone (.*)", results)
    assert min(map(float, scores.groups())) > 90
    assert found(spacy.load("model")("Bea Lund drove to Velm."))[0] == ("Bea Lund", "PERSON")
    kept = {file: file.stat().st_mtime_ns for file in (tmp_path / "model.labels").rglob("*.*")}
    _, again, notes = command(*arguments)
    assert (again, "in an earlier run" in notes) == (results, True)
    assert {file: file.stat().st_mtime_ns for file in tmp_path.glob("*.labels/**/*.*")} == kept


def test_distill_a_token_classifier(command, tagger, lines, tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(lines), "utf-8")
    arguments = [f"hf:{tagger}", tmp_path / "texts.txt", "--lines", "--output", tmp_path / "fast"]
    status, results, notes = command("distill", *arguments)
    assert status == 0, notes
    assert "GPE: precision: 100.00%; recall: 100.00%" in results
    student = spacy.load(tmp_path / "fast")
    assert student.pipe_names == ["perceptron_ner"]
    assert found(student("We sent 9 letters to Ilo Marsh."))[-1] == ("Ilo Marsh", "PERSON")


@pytest.mark.parametrize("has_bfloat16", [False, True])
def test_a_text_longer_than_the_model_is_labelled_whole(tagger, lines, monkeypatch, has_bfloat16):
    monkeypatch.setattr(encoder_module, "_has_bfloat16", lambda _: has_bfloat16)
    teacher, _ = teacher_and_student(f"hf:{tagger}")
    long, empty, blank = teacher.pipe(["Oda Venn drove to Tarn with [SEP] and " * 40, "", " \n"])
    assert found(long).count(("Oda Venn", "PERSON")) == 40
    assert found(empty) == found(blank) == []


def test_an_interrupted_run_ends_with_the_same_teacher(
    encoder, gold, tagger, tmp_path, monkeypatch
):
    step, steps, notes = fine_tuning._Run.step, [], []

    def interrupted_once(run, lessons):
        steps.append(run.done)
        if len(steps) == 8:
            raise KeyboardInterrupt
        step(run, lessons)

    monkeypatch.setattr(fine_tuning._Run, "step", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        fine_tuned(str(encoder), gold, tmp_path, EPOCHS, notes.append)
    resumed = fine_tuned(str(encoder), gold, tmp_path, EPOCHS, notes.append)
    assert steps[6:10] == [6, 7, 7, 8]
    assert resumed.digest() == Encoder(tagger).digest()
    assert [path.name for path in tmp_path.iterdir()] == [tagger.name]


def test_other_gold_makes_another_teacher(encoder, gold, tmp_path):
    for docs in (gold[:5], gold[:6]):
        fine_tuned(str(encoder), docs, tmp_path, 1, print)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("is_spoiled", [False, True])
def test_8_bits_take_over_only_if_they_agree(tagger, rules, lines, monkeypatch, is_spoiled):
    in_8_bits, calls = encoder_module._in_8_bits, []

    def watched(model):
        rough = in_8_bits(model)
        rough.classifier.weight.data *= -1 if is_spoiled else 1
        rough.register_forward_hook(lambda *_: calls.append(1))
        return rough

    monkeypatch.setattr(encoder_module, "_has_bfloat16", lambda _: False)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda *_: None)
    monkeypatch.setattr(encoder_module, "_in_8_bits", watched)
    teacher, _ = teacher_and_student(f"hf:{tagger}")
    list(teacher.pipe(lines))
    calls.clear()
    assert found(teacher(lines[0])) == found(rules(lines[0]))
    assert bool(calls) != is_spoiled


def test_numbered_tags_must_be_named(tagger, tmp_path):
    tags = Encoder(tagger).tags
    numbered = {str(number): f"LABEL_{number}" for number in range(len(tags))}
    folder = changed_copy(tagger, tmp_path / "numbered", id2label=numbered, label2id=None)
    with pytest.raises(InputError, match="`tag_names`"):
        teacher_and_student(f"hf:{folder}")
    teacher, _ = teacher_and_student(
        f"hf:{folder}", tag_names=dict(zip(numbered, tags, strict=True))
    )
    assert found(teacher("Oda Venn drove to Tarn."))[0] == ("Oda Venn", "PERSON")


def test_a_models_own_code_is_never_run(tagger, tmp_path):
    own = {"AutoConfig": "own.Config", "AutoModelForTokenClassification": "own.Model"}
    folder = changed_copy(tagger, tmp_path / "own", model_type="own", auto_map=own)
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="needs code of its own"):
        Encoder(folder)
    assert not (tmp_path / "ran").exists()


def test_an_encoder_with_weights_missing_is_not_fine_tuned(encoder, gold, tmp_path):
    deeper = changed_copy(encoder, tmp_path / "deeper", num_hidden_layers=4)
    with pytest.raises(InputError, match=r"has no weights for bert\.encoder\.layer\.3"):
        fine_tuned(str(deeper), gold, tmp_path, 1, print)


def test_a_folder_that_is_no_tagger_gets_one_line(encoder, tagger, tmp_path):
    damaged = changed_copy(tagger, tmp_path / "damaged")
    (damaged / "model.safetensors").write_bytes(b"cut short")
    wordless = shutil.copytree(tagger, tmp_path / "bare", ignore=shutil.ignore_patterns("token*"))
    headless = changed_copy(encoder, tmp_path / "no", architectures=["BertForTokenClassification"])
    for folder, reason in [
        (encoder, "is not a token-classification model"),
        (headless, "has no weights for classifier"),
        (wordless, "tokenizer"),
        (damaged, "header"),
        (tmp_path / "missing", "no such folder"),
    ]:
        with pytest.raises(InputError, match=rf"^hf:{re.escape(str(folder))}: .*{reason}.*\Z"):
            Encoder(folder)
