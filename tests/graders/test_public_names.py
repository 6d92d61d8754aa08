import subprocess
import sys

import pytest

from graders import spec, syntax, values
from tests.support import make_exercise

HEAVY = ("pydantic", "ruamel.yaml", "graders.grading", "graders.service")


@pytest.mark.parametrize("package", [sys.modules["graders"], spec, syntax, values], ids=lambda each: each.__name__)
def test_every_listed_name_can_be_imported(package):
    assert package.__all__
    assert [name for name in package.__all__ if not hasattr(package, name)] == []


def test_the_fork_server_holds_none_of_the_decider(grader):
    code = f"import sys\ndef f(): return [name for name in {HEAVY} if name in sys.modules]"
    assert grader.grade(make_exercise("def f(): return []", ["f()"]), code).status == "accepted"


def test_a_command_can_open_its_sandbox_before_its_slow_imports():
    code = f"import sys, app.cli; from graders import Sandbox; print(*{{'numpy', *{HEAVY}}} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
