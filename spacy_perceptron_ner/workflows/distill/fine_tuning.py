"""Fine-tuning an encoder on gold, in a way that an interruption costs little."""

import hashlib
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import srsly
import torch
from spacy.tokens import Doc
from spacy.util import minibatch

from ...corpus.tags import O_TAG
from ...files import remove_drafts, scratch_beside, staged
from ...pipeline.senter.component import RuleSenter
from .encoder import Encoder
from .progress import progress_bar
from .windows import Window, gold_tags

# The usual recipe for BERT (Devlin et al. 2019): about 32 sentences a step, three epochs, and a
# rate that warms up and then falls to nothing. Little gold needs more epochs to be learned at all.
_STEP_PIECES, _EPOCHS = 512, 3
_FEWEST_STEPS, _MOST_EPOCHS = 400, 20
_WARM_UP_SHARE, _WEIGHT_DECAY, _MOST_GRADIENT = 0.1, 0.01, 1.0
# Narrower models need higher rates, in proportion.
_RATE, _RATE_WIDTH = 5e-5, 768
# The embeddings and the lowest third of the layers stay, which saves a fifth of the arithmetic.
_FROZEN_SHARE = 3
_SECONDS_BETWEEN_CHECKPOINTS = 120
_UNKNOWN = -100  # PyTorch's loss leaves this target out.


class Lesson(NamedTuple):
    window: Window
    targets: list[int]  # The number of each tagged word's tag.


def fine_tuned(
    name: str,
    golds: Sequence[Doc],
    cache: Path,
    epochs: int | None,
    note: Callable[[str], object],
) -> Encoder:
    """The encoder, trained on the golds now or in an earlier run with the same cache."""
    labels = {ent.label_ for gold in golds for ent in gold.ents}
    encoder = Encoder(name, [O_TAG, *(f"{p}-{label}" for label in sorted(labels) for p in "BI")])
    steps = _steps(list(_lessons(encoder, golds, labels)), epochs)
    plan = hashlib.sha256(encoder.digest() + srsly.msgpack_dumps(steps))
    folder = cache / f"teacher-{plan.hexdigest()[:16]}"
    checkpoint = folder.with_suffix(".checkpoint")
    remove_drafts([folder, checkpoint])
    if folder.exists():
        note(f"The teacher was fine-tuned in an earlier run: {folder}")
    else:
        note(f"Fine-tuning {name} for {len(steps):,} steps on the {encoder.device.type} device")
        _train(encoder, steps, checkpoint, note)
        with scratch_beside(folder) as scratch:
            encoder.save(scratch / folder.name)
            (scratch / folder.name).rename(folder)
        note(f"The teacher is kept in {folder}")
    checkpoint.unlink(missing_ok=True)
    del encoder  # So that two are never in memory.
    return Encoder(folder)


def _lessons(encoder: Encoder, golds: Sequence[Doc], labels: set[str]) -> Iterator[Lesson]:
    numbers = {tag: number for number, tag in enumerate(encoder.tags)}
    senter = RuleSenter(golds[0].lang_ or "xx", "rule_senter")
    for gold in golds:
        tags = gold_tags(gold, labels)
        for window in encoder.windows(senter(gold.copy())):
            targets = [numbers.get(tags[token] or "", _UNKNOWN) for token in window.tokens]
            if set(targets) != {_UNKNOWN}:
                yield Lesson(window, targets)


def _steps(lessons: list[Lesson], epochs: int | None) -> list[list[Lesson]]:
    """The lessons of every step of every epoch. Those of a step have like lengths."""
    pieces = sum(len(lesson.window.pieces) for lesson in lessons)
    per_step = math.ceil(_STEP_PIECES * len(lessons) / pieces)
    per_epoch = math.ceil(len(lessons) / per_step)
    epochs = epochs or min(max(_EPOCHS, math.ceil(_FEWEST_STEPS / per_epoch)), _MOST_EPOCHS)
    shuffler, steps = random.Random(0), []
    for _ in range(epochs):
        # The jitter gives a lesson other company in each epoch.
        order = sorted(lessons, key=lambda it: len(it.window.pieces) * shuffler.uniform(1, 1.2))
        steps += shuffler.sample(list(minibatch(order, per_step)), per_epoch)
    return steps


def _train(
    encoder: Encoder, steps: list[list[Lesson]], checkpoint: Path, note: Callable[[str], object]
) -> None:
    run = _Run(encoder, len(steps))
    if checkpoint.exists():
        run.load(checkpoint)
        note(f"Going on from step {run.done:,}, where an earlier run stopped")
    saved = time.monotonic()
    with progress_bar("Fine-tuning", len(steps), "step", run.done) as bar, torch.random.fork_rng():
        try:
            for lessons in steps[run.done :]:
                run.step(lessons)
                bar.update()
                if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    run.save(checkpoint)
                    saved = time.monotonic()
        except (KeyboardInterrupt, SystemExit):
            run.save(checkpoint)
            raise


class _Run:
    """The weights that change, their optimizer, and the number of steps made."""

    def __init__(self, encoder: Encoder, steps: int) -> None:
        self._encoder, self._steps, self.done = encoder, steps, 0
        model = encoder.model.train()
        _freeze_lower_layers(model)
        self._weights = {name: it for name, it in model.named_parameters() if it.requires_grad}
        self._rate = _RATE * _RATE_WIDTH / getattr(model.config, "hidden_size", _RATE_WIDTH)
        self._optimizer = torch.optim.AdamW(
            self._weights.values(), weight_decay=_WEIGHT_DECAY, fused=True
        )

    def step(self, lessons: list[Lesson]) -> None:
        torch.manual_seed(self.done)  # So that dropout is the same after an interruption.
        scores = self._encoder.scores([lesson.window for lesson in lessons])
        targets = torch.tensor([target for lesson in lessons for target in lesson.targets])
        self._optimizer.zero_grad()
        torch.nn.functional.cross_entropy(scores, targets.to(scores.device)).backward()
        torch.nn.utils.clip_grad_norm_(self._weights.values(), _MOST_GRADIENT)
        share = (self.done + 0.5) / self._steps
        height = min(share / _WARM_UP_SHARE, (1 - share) / (1 - _WARM_UP_SHARE))
        self._optimizer.param_groups[0]["lr"] = self._rate * height
        self._optimizer.step()
        self.done += 1

    def save(self, checkpoint: Path) -> None:
        with staged(checkpoint) as draft:
            torch.save((self.done, self._weights, self._optimizer.state_dict()), draft)

    def load(self, checkpoint: Path) -> None:
        self.done, weights, moments = torch.load(checkpoint, "cpu", weights_only=True)
        self._encoder.model.load_state_dict(weights, strict=False)
        self._optimizer.load_state_dict(moments)


def _freeze_lower_layers(model: torch.nn.Module) -> None:
    """Models name their parts as they like, but nearly all keep their layers in one list."""
    count = getattr(model.config, "num_hidden_layers", 0)
    for part in model.modules():
        if isinstance(part, torch.nn.ModuleList) and len(part) == count:
            part[: count // _FROZEN_SHARE].requires_grad_(False)
    getattr(model.base_model, "embeddings", model.get_input_embeddings()).requires_grad_(False)
