import pytest

from graders import Inspect
from graders.sandbox.errors import TooSlow
from tests.support import make_exercise

HINGE = "import numpy as np\ndef hinge_loss(y, s):\n    m = np.multiply(y, s)\n    return {}\n"
ONE = make_exercise("def f(x):\n    return x\n", ["f(8675309)"])


def test_the_quick_priority_gives_up_on_a_slow_program_and_the_others_do_not(grader):
    slow = "import time\ndef f(x):\n    while time.process_time() < 0.3:\n        pass\n    return x\n"
    with pytest.raises(TooSlow):
        grader.grade(ONE, slow, priority="quick")
    assert grader.grade(ONE, slow, priority="yielding").status == "accepted"


def test_a_counterexample_can_be_withheld_while_the_mistake_is_still_named(grader, built_in):
    code = HINGE.format("round(np.maximum(0, 1 - m).sum(), 4)")
    shown, withheld = (grader.grade(built_in["hinge-loss"], code, counterexample=on) for on in (True, False))
    assert (shown.counterexample is None, withheld.counterexample is None) == (False, True)
    assert withheld.diagnosed
    assert withheld.feedback[0] == shown.feedback[0]


def test_submissions_that_are_wrong_in_one_way_share_a_signature(grader, built_in):
    def signature(expression):
        report = grader.grade(built_in["hinge-loss"], HINGE.format(expression))
        assert "signature" not in report.model_dump()
        return report.signature

    margin_of_three = signature("round(np.maximum(0, 3 - m).mean(), 4)")
    assert margin_of_three == signature("np.round((3 - m)[m < 3].sum() / len(m), 4)")
    assert margin_of_three != signature("round(np.maximum(0, 4 - m).mean(), 4)")
    assert signature("round(np.maximum(0, 1 - m).mean(), 4)") == ""


def test_an_instructor_can_see_hidden_cases_in_full(grader):
    (case,) = grader.ask(Inspect(ONE, "def f(x):\n    print(x)\n    return 0\n"))
    assert (case.call, case.expected, case.result, case.output) == ("f(8675309)", "8675309", "0", "8675309\n")
