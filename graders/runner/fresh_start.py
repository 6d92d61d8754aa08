"""Undoes what one case may have left behind in the libraries, before the program's top level runs for the next."""

import sys

from graders.runner import figures, seeding
from graders.runner.files import helper_modules
from graders.runner.files.requests import shared


def begin_case(seed: int) -> None:
    helper_modules.forget()
    shared.return_to_start()
    figures.close_all()
    if torch := sys.modules.get("torch"):
        torch.set_default_dtype(torch.float32)
        torch.set_grad_enabled(True)
    seeding.seed(seed)
