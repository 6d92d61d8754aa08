"""The grader: exercise and code in, report out. It knows nothing of the web or the database.

    with Sandbox() as sandbox:
        report = LocalGrader(sandbox).ask(Grade(exercise, code))

`__init__.pyi` lists the public names. Each is imported on first use, because the fork server imports this package and
must stay small, and so that a command can open its sandbox before it loads the rest.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
