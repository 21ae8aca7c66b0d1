"""Presidio's analyzer on one of our pipelines. Copy this file; it needs `presidio-analyzer`.

results = analyzer_for(load()).analyze("Call Helen Marsh on 212-555-0199.", language="en")
"""

from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NerModelConfiguration, NlpArtifacts, SpacyNlpEngine
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.workflows.pipelines import turn_confidence_on


class PerceptronEngine(SpacyNlpEngine):
    def __init__(self, nlp: Language, labels: NerModelConfiguration | None = None) -> None:
        """`labels` maps the pipeline's labels to Presidio's. By default, others are left out."""
        if labels is None:
            known = NerModelConfiguration().model_to_presidio_entity_mapping
            own = {label for labels in nlp.pipe_labels.values() for label in labels}
            labels = NerModelConfiguration(labels_to_ignore=own - {*known, *known.values()})
        super().__init__(ner_model_configuration=labels)
        turn_confidence_on(nlp)
        self.nlp = {nlp.lang: nlp}

    def _get_scores_for_entities(self, doc: Doc) -> list[float]:
        """An entity from another component, such as a ruler, has no confidence."""
        default = self.ner_model_configuration.default_score
        return [default if ent._.confidence is None else ent._.confidence for ent in doc.ents]

    def _doc_to_nlp_artifact(self, doc: Doc, language: str) -> NlpArtifacts:
        """Presidio looks for its context words among the lemmas, which no component has set."""
        for token in doc:
            token.lemma_ = token.lemma_ or token.lower_
        return super()._doc_to_nlp_artifact(doc, language)


def analyzer_for(nlp: Language, labels: NerModelConfiguration | None = None) -> AnalyzerEngine:
    return AnalyzerEngine(nlp_engine=PerceptronEngine(nlp, labels), supported_languages=[nlp.lang])
