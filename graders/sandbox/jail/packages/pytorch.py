"""PyTorch on one thread, with its optimisers ready to use."""

import copy
import io
import random
from functools import wraps
from importlib import import_module
from typing import Any

from graders.runner.replacing import replace_everywhere

ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "",
    "PYTORCH_JIT": "0",
    # Nothing is written there, but the folder must exist.
    "TORCHINDUCTOR_CACHE_DIR": "/",
}
# Python tunes a function's bytecode after a few calls, and a fork that did so would have to copy its pages.
_WARM_UP_ROUNDS = 10


def fit_torch() -> None:
    torch: Any = import_module("torch")
    import_module("torch._dynamo")  # Any optimiser imports it on first use, and with it sympy.
    torch.set_num_threads(1)
    torch.set_num_interop_threads(1)
    _load_batches_in_process(torch.utils.data.DataLoader)
    load = torch.load

    def seed() -> int:
        torch.manual_seed(drawn := random.getrandbits(63))
        return drawn

    @wraps(load)
    def load_without_mapping(*arguments: Any, **options: Any) -> Any:
        return load(*arguments, **options | {"mmap": False})  # Mapping opens the path from C++.

    ignored = dict.fromkeys((torch.set_num_threads, torch.set_num_interop_threads), lambda _count: None)
    replace_everywhere({**ignored, torch.seed: seed, torch.compile: _uncompiled, load: load_without_mapping})
    for _ in range(_WARM_UP_ROUNDS):
        _train(torch)


def _uncompiled(model: Any = None, **_options: object) -> Any:
    return _uncompiled if model is None else model


def _load_batches_in_process(loader_class: Any) -> None:
    """Has a DataLoader give its batches as it would with no workers, whatever `num_workers` is."""
    iterate = loader_class.__iter__

    def iterate_alone(loader: Any) -> Any:
        if loader.num_workers:
            loader = copy.copy(loader)
            vars(loader).update(num_workers=0, timeout=0, persistent_workers=False, prefetch_factor=None)
        return iterate(loader)

    loader_class.__iter__ = iterate_alone
    loader_class.check_worker_number_rationality = lambda _loader: None


def _train(torch: Any) -> None:
    """Makes the commonest calls."""
    nn, data = torch.nn, torch.utils.data
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Dropout(), nn.Linear(4, 2))
    samples = data.TensorDataset(torch.randn(4, 3), torch.tensor([0, 1, 1, 0]))
    for optimiser in (torch.optim.SGD(model.parameters(), 0.1, momentum=0.9), torch.optim.Adam(model.parameters())):
        for inputs, labels in data.DataLoader(samples, batch_size=2, shuffle=True):
            optimiser.zero_grad()
            scores = model(inputs)
            loss = nn.functional.cross_entropy(scores, labels) + nn.functional.mse_loss(scores, inputs[:, :2])
            (loss + (scores @ scores.T).sigmoid().pow(2).mean()).backward()
            optimiser.step()
    repr(torch.from_numpy(scores.detach().numpy()).double())
    torch.save(model.state_dict(), saved := io.BytesIO())
    model.load_state_dict(torch.load(io.BytesIO(saved.getvalue())))
