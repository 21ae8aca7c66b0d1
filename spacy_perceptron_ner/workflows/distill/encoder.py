"""A Hugging Face model that tags words. Only this module and `fine_tuning` import PyTorch."""

import hashlib
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import islice
from pathlib import Path
from typing import Any

import torch
import transformers
from spacy.tokens import Doc
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer

from ...errors import InputError
from .hub import PREFIX
from .windows import Window, batches_of, windows_of

# In the config of a model that was fine-tuned here, on several sentences at once. Others have
# mostly seen single ones: given more, bert-base-NER loses three points of F1.
_READS_CONTEXT = "reads_context"
# Room for several sentences, and little enough that attention costs next to nothing.
_WINDOW_PIECES = 128
_BATCH_PIECES = {"cpu": 1_024}
_GPU_BATCH_PIECES = 8_192
# The 8-bit model takes over if, on so many words in entities, it differs on at most this share.
_TRIAL_WORDS, _MOST_DIFFERENT = 500, 0.01


class Encoder:
    """A model with its tokenizer, on the fastest device there is."""

    def __init__(
        self, name: str | Path, tags: Sequence[str] = (), *, is_exact: bool = False
    ) -> None:
        """With `tags`, any encoder will do: it gets an output layer for them, yet to be trained.

        `is_exact` keeps to float32.
        """
        with _loading(name):
            self.model, self._tokenizer = _load(name, tags)
        self.device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        self.model.to(self.device)
        self._before, self._after = self._special_pieces()
        positions = getattr(self.model.config, "max_position_embeddings", None) or torch.inf
        # RoBERTa keeps two positions for padding.
        room = min(self._tokenizer.model_max_length, positions - 2, _WINDOW_PIECES)
        self._window_size = int(room) - len(self._before) - len(self._after)
        self._is_packed = getattr(self.model.config, _READS_CONTEXT, False)
        self._has_bfloat16 = not is_exact and _has_bfloat16(self.device)
        # A CPU runs 8-bit weights faster than float32, but they spoil some models.
        tries_8_bits = self.device.type == "cpu" and not (tags or is_exact or self._has_bfloat16)
        self._tagging, self._on_trial = self.model, tries_8_bits and _in_8_bits(self.model)
        self._compared = self._different = 0

    @property
    def tags(self) -> list[str]:
        return [tag for _, tag in sorted(self.model.config.id2label.items())]

    def digest(self) -> bytes:
        """What differs whenever the model's output may."""
        digest = hashlib.sha256(repr((self.tags, self._window_size, self._is_packed)).encode())
        digest.update(repr(sorted(self._tokenizer.get_vocab().items())).encode())
        for weights in self.model.parameters():
            digest.update(weights.detach().cpu().contiguous().numpy().data)
        return digest.digest()

    def save(self, folder: Path) -> None:
        with _quietly():
            self.model.save_pretrained(folder)
            self._tokenizer.save_pretrained(folder)

    def windows(self, doc: Doc) -> list[Window]:
        return list(windows_of(doc, self._split_words, self._window_size, packed=self._is_packed))

    def _split_words(self, words: list[str]) -> list[list[int]]:
        """As each is split after a space. A word that is spelled like a special piece is text."""
        return self._tokenizer(
            [f" {word}" for word in words],
            add_special_tokens=False,
            split_special_tokens=True,
            truncation=True,
            max_length=_WINDOW_PIECES,
        )["input_ids"]

    def _special_pieces(self) -> tuple[list[int], list[int]]:
        """Those that the model expects before and after a text."""
        probe = self._tokenizer("a", return_special_tokens_mask=True)
        pieces, is_special = probe["input_ids"], probe["special_tokens_mask"]
        return pieces[: is_special.index(0)], pieces[len(pieces) - is_special[::-1].index(0) :]

    def scores(self, windows: Sequence[Window], model: Any = None) -> torch.Tensor:
        """[word, tag], for the tagged words of one window after another."""
        rows = [torch.tensor([*self._before, *each.pieces, *self._after]) for each in windows]
        pieces = pad_sequence(rows, True, self._tokenizer.pad_token_id or 0)
        mask = pad_sequence([torch.ones_like(row) for row in rows], True)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._has_bfloat16):
            logits = (model or self.model)(
                input_ids=pieces.to(self.device), attention_mask=mask.to(self.device)
            ).logits[:, len(self._before) :]
        firsts = [row[window.firsts] for row, window in zip(logits, windows, strict=True)]
        return torch.cat(firsts).float()

    @torch.inference_mode()
    def tag(self, windows: Sequence[Window]) -> list[list[int]]:
        """The number of each tagged word's tag, by window."""
        found: list[list[int]] = [[] for _ in windows]
        for batch in batches_of(windows, _BATCH_PIECES.get(self.device.type, _GPU_BATCH_PIECES)):
            best = iter(self._best_tags([windows[i] for i in batch]).tolist())
            for i in batch:
                found[i] = list(islice(best, len(windows[i].firsts)))
        return found

    def _best_tags(self, windows: Sequence[Window]) -> torch.Tensor:
        best = self.scores(windows, self._tagging).argmax(1)
        if self._on_trial:
            rough, outside = self.scores(windows, self._on_trial).argmax(1), best.mode().values
            self._compared += int(((best != outside) | (rough != outside)).sum())
            self._different += int((best != rough).sum())
            if self._compared >= _TRIAL_WORDS:
                if self._different <= _MOST_DIFFERENT * self._compared:
                    self._tagging = self._on_trial
                self._on_trial = None
        return best


def _load(name: str | Path, tags: Sequence[str]) -> tuple[Any, Any]:
    if not Path(name).is_dir() and (Path(name).is_absolute() or str(name).startswith(".")):
        raise ValueError("no such folder")
    config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    if not (tags or any("TokenClassification" in kind for kind in config.architectures or ())):
        raise ValueError("is not a token-classification model; `train` can make a teacher of it")
    if tags and set(tags) != set(config.id2label.values()):
        config.id2label = dict(enumerate(tags))
        config.label2id = {tag: number for number, tag in enumerate(tags)}
    if tags:
        setattr(config, _READS_CONTEXT, True)
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("has no tokenizer files")
    with torch.random.fork_rng([]):
        torch.manual_seed(0)  # For a new output layer.
        model, report = AutoModelForTokenClassification.from_pretrained(
            name,
            config=config,
            dtype=torch.float32,
            ignore_mismatched_sizes=bool(tags),
            output_loading_info=True,
            # None of these three is left to the model's files, which could name code to run.
            trust_remote_code=False,
            weights_only=True,
            attn_implementation="eager",
        )
    # Only an output layer that is yet to be trained may be missing, and a pooler, which is unused.
    needed = f"{model.base_model_prefix}." if tags else ""
    missing = [key for key in report["missing_keys"] if key.startswith(needed)]
    if missing := [key for key in missing if "pooler" not in key]:
        raise ValueError(f"has no weights for {min(missing)}")
    return model, tokenizer


@contextmanager
def _loading(name: str | Path) -> Iterator[None]:
    """The hub, the tokenizers and each format of weights have errors of their own."""
    try:
        with _quietly():
            yield
    except Exception as error:
        reason = (str(error).strip() or repr(error)).splitlines()[0]
        if "trust_remote_code" in str(error):
            reason = "needs code of its own, which is never run"
        raise InputError(f"{PREFIX}{name}: {reason}") from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Without the reports on unused and new weights, which are expected here."""
    logging = transformers.logging
    level, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if has_bars:
            logging.enable_progress_bar()


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware, since it is slower than float32 where it is emulated."""
    if device.type == "cpu":
        return any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


class _RowScaled(torch.nn.Module):
    """A linear layer whose rows of input all have one range.

    PyTorch rounds a whole batch to one scale, which a few word pieces with huge values would set.
    """

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.linear, self.bias, linear.bias = linear, linear.bias, None  # type: ignore[assignment]

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        scales = rows.abs().amax(-1, keepdim=True).clamp_(min=1e-6)
        products = self.linear(rows / scales).mul_(scales)
        return products if self.bias is None else products.add_(self.bias)


def _in_8_bits(model: Any) -> Any:
    """A copy with 8-bit linear layers, or None if this build of PyTorch cannot make one."""
    if not hasattr(torch.ao, "quantization") or torch.backends.quantized.engine == "none":
        return None
    copy, quantization = deepcopy(model), torch.ao.quantization
    for part in list(copy.base_model.modules()):
        for name, child in part.named_children():
            if type(child) is torch.nn.Linear:
                setattr(part, name, _RowScaled(child))
    layers = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It is deprecated, and its successor needs a compiler.
        quantization.quantize_dynamic(copy.base_model, layers, inplace=True)
    return copy
