"""`tnt_tagger`, NLTK's taggers and the most frequent tag, on UD English-EWT with Penn tags."""

import random
from collections.abc import Callable
from pathlib import Path

import nltk
import spacy
import typer
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import read_docs
from spacy_perceptron_ner.corpus.docs import make_doc, sentence_starts_of, strings_of
from spacy_perceptron_ner.pipeline.tnt.component import tagged_sentences
from spacy_perceptron_ner.workflows.train_tagger import Accuracy, fit_tagger

from .measure import cpu_seconds, print_table, timed

Sentences = list[list[tuple[str, str]]]
# The tags of all test tokens, and the seconds that training and tagging took.
Run = tuple[list[str], float, float]


def sentences_of(docs: list[Doc]) -> Sentences:
    return [list(zip(*each, strict=True)) for doc in docs for each in tagged_sentences(doc)]


def ours(train: list[Doc], test: list[Doc], *, sentences: bool, confidence: bool = False) -> Run:
    nlp = spacy.blank("en")
    training = cpu_seconds(lambda: fit_tagger(nlp, train).tnt)
    trained = nlp.remove_pipe("tnt_tagger")[1].to_bytes()
    nlp.add_pipe("tnt_tagger", config={"confidence": confidence}).from_bytes(trained)
    nlp("This loads the kernels.")
    starts = sentence_starts_of if sentences else lambda _: ()
    docs = [make_doc(nlp.vocab, strings_of(d, "ORTH"), sentence_starts=starts(d)) for d in test]
    tagging = cpu_seconds(list, nlp.pipe(docs))
    return [tag for doc in docs for tag in strings_of(doc, "TAG")], training, tagging


def most_frequent(train: Sentences) -> nltk.TaggerI:
    commonest = nltk.FreqDist(tag for sentence in train for _, tag in sentence).max()
    return nltk.UnigramTagger(train, backoff=nltk.DefaultTagger(commonest))


def nltk_tnt(train: Sentences) -> nltk.TaggerI:
    tagger = nltk.TnT()
    tagger.train(train)
    return tagger


def nltk_perceptron(train: Sentences) -> nltk.TaggerI:
    random.seed(0)
    tagger = nltk.PerceptronTagger(load=False)
    tagger.train(list(train))
    return tagger


def peer(learn: Callable[[Sentences], nltk.TaggerI], train: Sentences, test: Sentences) -> Run:
    texts = [[word for word, _ in sentence] for sentence in test]
    tagger, training = timed(learn, train)
    tags, tagging = timed(lambda: [tag for words in texts for _, tag in tagger.tag(words)])
    return tags, training, tagging


def main(corpora: Path) -> None:
    blank = spacy.blank("en")
    train, test = (
        list(read_docs(corpora / "ud_en_ewt" / f"en_ewt-ud-{part}.conllu", blank))
        for part in ("train", "test")
    )
    pairs = sentences_of(train), sentences_of(test)
    known = {word for sentence in pairs[0] for word, _ in sentence}
    gold = [token for sentence in pairs[1] for token in sentence]
    ours(train[:1], test[:1], sentences=True)  # Compiles the kernels.
    runs = {
        "`tnt_tagger`": ours(train, test, sentences=True),
        "`tnt_tagger`, no sentence starts": ours(train, test, sentences=False),
        "`tnt_tagger`, with confidences": ours(train, test, sentences=True, confidence=True),
        "Most frequent tag": peer(most_frequent, *pairs),
        "NLTK's TnT": peer(nltk_tnt, *pairs),
        "NLTK's perceptron": peer(nltk_perceptron, *pairs),
    }
    rows = []
    for name, (tags, training, tagging) in runs.items():
        outcomes = ((w in known, tag == right) for (w, right), tag in zip(gold, tags, strict=True))
        rows.append([name, *Accuracy.of(outcomes), training, len(gold) / tagging])
    unknown = sum(word not in known for word, _ in gold)
    print(f"NLTK {nltk.__version__}; {len(gold):,} test tokens, {unknown:,} of them unknown")
    print_table(["Tagger", "All, %", "Known", "Unknown", "Training, s", "Tokens/s"], rows)


if __name__ == "__main__":
    typer.run(main)
