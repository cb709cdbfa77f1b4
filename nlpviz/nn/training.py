"""The one training loop, and the base of every torch model that can be stored."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.modules.module import register_module_parameter_registration_hook

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.models import save
from nlpviz.io.store import Stored
from nlpviz.nn.muon import Muon

Batch = TypeVar("Batch")
Optimiser = Literal["adam", "muon", "sgd"]
CURVE_POINTS = 200
_global_generator = threading.RLock()


class StoredModule(nn.Module):
    """A module that `cls(**settings)` rebuilds. A subclass sets `kind` and passes its arguments up."""

    kind: ClassVar[str]

    def __init__(self, **settings: Any) -> None:
        super().__init__()
        self.settings = settings

    def stored_name(self, name: str) -> str:
        """A weight's name in the file. Files outlive the code, so a subclass that moves a layer maps it here."""
        return name

    def _tensors(self) -> dict[str, Tensor]:
        """Parameters and saved buffers; a tied weight appears once."""
        saved, tensors = self.state_dict().keys(), (*self.named_parameters(), *self.named_buffers())
        return {self.stored_name(name): tensor for name, tensor in tensors if name in saved}

    def to_stored(self) -> Stored:
        return Stored(
            self.kind, self.settings, {n: t.detach().numpy().copy() for n, t in self._tensors().items()}
        )

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        room, builder = 4 * sum(array.size for array in stored.arrays.values()), threading.get_ident()

        def within_room(module: nn.Module, name: str, parameter: nn.Parameter | None) -> None:
            """Settings from a damaged file could ask for all memory. This runs before a weight is filled."""
            nonlocal room
            room -= parameter.numel() if parameter is not None and threading.get_ident() == builder else 0
            if room < 0:
                raise ValueError("the settings describe more weights than the file holds")

        with seeded(0), register_module_parameter_registration_hook(within_room):
            model = cls(**stored.settings)
        for name, tensor in model._tensors().items():
            tensor.detach().copy_(torch.tensor(stored.arrays[name]).view_as(tensor))
        return model.eval()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Build a model inside this. Layers draw their first weights from torch's one global generator,
    which all visitors' threads share."""
    with _global_generator, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


@dataclass
class History:
    """Curves by name, each a list of (step, value). `diverged` gives the reason if training blew up."""

    curves: dict[str, list[tuple[int, float]]] = field(default_factory=dict)
    diverged: str | None = None


def fit(
    model: nn.Module,
    batches: Iterable[Batch],
    loss: Callable[[Batch], Tensor],
    *,
    steps: int,
    learning_rate: float,
    optimiser: Optimiser = "adam",
    weight_decay: float = 0.0,
    clip: float | None = 1.0,
    anneal: bool = True,
    bfloat16: bool = False,
    evaluate: Callable[[], Mapping[str, float]] | None = None,
    snapshot: Callable[[], Any] | None = None,
    evaluations: int = 10,
    checkpoint: Path | None = None,
    report: Report = ignore,
) -> History:
    """Descend `loss` for `steps` batches, and leave the model in evaluation mode.

    With `anneal` the rate rises over the first 4% of the steps, then falls in a line to zero.
    `evaluations` times, evenly spaced, the loop calls `evaluate` (more curves) and `snapshot` (for a
    page to draw) in evaluation mode, and saves `checkpoint`. `bfloat16` applies where the processor has it.
    """
    optimisers = _optimisers(model, optimiser, learning_rate, weight_decay)
    bfloat16 = bfloat16 and has_bfloat16()
    history, recent, reported = History(), [], time.monotonic()
    model.train()
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        scale = min(step / max(0.04 * steps, 1), (steps - step + 1) / (0.96 * steps), 1) if anneal else 1
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            value = loss(batch)
        model.zero_grad()
        value.backward()
        norm = nn.utils.clip_grad_norm_(model.parameters(), clip or torch.finfo().max)
        if not (value.isfinite() and norm.isfinite()):
            what = "gradient" if value.isfinite() else "loss"
            history.diverged = f"The {what} overflowed at step {step}: lower the learning rate, or clip."
            break
        for each in optimisers:
            each.param_groups[0]["lr"] = learning_rate * scale
            each.step()
        recent.append(value.item())

        points, picture = {}, None
        if _due(step, steps, CURVE_POINTS):
            points["loss"], recent = sum(recent) / len(recent), []
        if _due(step, steps, evaluations):
            model.eval()
            with torch.no_grad():
                points |= evaluate() if evaluate else {}
                picture = snapshot() if snapshot else None
            if checkpoint and isinstance(model, StoredModule):
                save(model, checkpoint)
            model.train()
        for name, point in points.items():
            history.curves.setdefault(name, []).append((step, point))
        if points or picture is not None or time.monotonic() - reported > 0.25:
            report(Progress(step / steps, f"Step {step:,} of {steps:,}", step, points, picture))
            reported = time.monotonic()
    model.zero_grad()
    model.eval()
    return history


def has_bfloat16() -> bool:
    """Whether the processor multiplies in bfloat16, and torch has not been told to keep to AVX2."""
    in_use = torch.backends.cpu.get_cpu_capability()
    return in_use == "AVX512" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _due(step: int, steps: int, times: int) -> bool:
    return step * times // steps > (step - 1) * times // steps


def _optimisers(model: nn.Module, name: Optimiser, rate: float, decay: float) -> list[torch.optim.Optimizer]:
    parameters = [p for p in model.parameters() if p.requires_grad]
    if name == "sgd":
        return [torch.optim.SGD(parameters, rate, weight_decay=decay)]
    # Muon orthogonalises the updates of hidden matrices. Embeddings, thin or vocabulary-sized matrices
    # and biases stay with Adam, and Muon's step is scaled so that one learning rate suits both.
    embeddings = {m.weight for m in model.modules() if isinstance(m, nn.Embedding | nn.EmbeddingBag)}
    hidden = {
        p: None
        for p in parameters
        if name == "muon"
        and p.ndim == 2
        and p not in embeddings
        and min(p.shape) >= 32
        and max(p.shape) <= 2048
    }
    rest = [p for p in parameters if p not in hidden]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    ]
    if hidden:
        optimisers.append(Muon(hidden, rate, decay, torch.bfloat16 if has_bfloat16() else torch.float32))
    return optimisers
