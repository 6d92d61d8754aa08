"""Exercises on tensors, graded in the sandbox."""

import pytest

from graders import Locate, Review, TryCall
from tests.support import make_exercise

pytestmark = pytest.mark.needs("torch")

EXAMPLE = {"setup": "import torch\nx = torch.tensor([[1.0, 2.0], [0.5, -3.0]], requires_grad=True)", "call": "f(x)"}
RANDOM = {"setup": "import torch", "call": "f(5 * torch.randn(n, 3))", "sizes": [2, 200]}


def program(body):
    return f"import torch\ndef f(x):\n    {body}\n"


def exercise(body, tests=(RANDOM,), **rules):
    return make_exercise(program(body), tests, examples=[EXAMPLE], rules={"packages": ["torch"], **rules})


SOFTMAX = exercise("return torch.log_softmax(x, dim=1)", keep_arguments=True)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("return (x.exp() / x.exp().sum(1, keepdim=True)).log()", "accepted"),
        ("return torch.nn.Parameter(x.double().log_softmax(1))", "accepted"),
        ("return x.log_softmax(1).tolist()", "accepted"),
        ("return x.log_softmax(1).to_sparse()", "accepted"),
        ("return x.log_softmax(1) + 1e-3", "wrong_answer"),
        ("return x.log_softmax(1).to('meta')", "wrong_answer"),
        ("return x.detach().sub_(x.logsumexp(1, True).detach())", "rule_broken"),
    ],
)
def test_tensors_are_compared_to_single_precision(grader, body, status):
    assert grader.grade(SOFTMAX, program(body)).status == status


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("torch.tensor([0.1, 2])", "tensor([0.1, 2.0])"),
        ("torch.tensor(0.1, requires_grad=True) * 1", "tensor(0.1)"),
        ("torch.ones(1, dtype=torch.bfloat16), torch.ones(1).half() > 0", "(tensor([1.0]), tensor([True]))"),
        ("torch.tensor([1j]).conj()", "tensor([-1j])"),
        ("torch.ones(2, 3).shape", "(2, 3)"),
        ("torch.nn.PReLU().state_dict()", "{'weight': tensor([0.25])}"),
    ],
)
def test_any_tensor_is_a_value(grader, call, shown):
    assert grader.ask(TryCall(SOFTMAX, program("..."), call)).result == shown


def test_a_check_gets_tensors_of_the_expected_dtype(grader):
    checked = exercise(
        "return x.sum(), x * 2", [RANDOM | {"check": "assert all(map(torch.allclose, result, expected))"}]
    )
    assert (
        grader.grade(checked, program("return x.sum().item(), (x.detach().double() * 2).numpy()")).status == "accepted"
    )
    assert grader.grade(checked, program("return x.sum(), x * 2 + (len(x) > 2)")).cases[-1].failure == "wrong_value"


def test_a_counterexample_holds_its_draws_and_a_networks_weights(grader):
    test = {"setup": "import torch\nnet = torch.nn.Linear(2, 1)", "call": "f(net(torch.randn(n, 2)))", "sizes": [3]}
    scaled = exercise("return x * 2", [test])
    found = grader.grade(scaled, program("return x * x.shape[1]")).counterexample
    assert "randn" not in found.setup + found.call
    assert grader.ask(TryCall(scaled, program("return x * 2"), f"{found.setup}\n{found.call}")).result == found.expected


def test_the_faulty_line_is_located(grader):
    code = program("total = x.exp().sum(dim=0, keepdim=True)\n    logs = total.log()\n    return x - logs")
    assert grader.ask(Locate(SOFTMAX, code, show_lines=True)).marks[0].line == 3


def test_a_loop_that_never_clears_its_gradients_is_told_so(grader):
    loop = "sgd = torch.optim.SGD([x], 0.1)\n    for _ in range(2):\n        {}\n        x.sum().backward()\n"
    loop += "        sgd.step()\n    return x"
    # Comments are blanked, and a loop with many blank lines must not slow the reading.
    comments = "\nfor _ in ():\n" + "    # a comment\n" * 60 + "    pass\n"
    report = grader.grade(exercise(loop.format("sgd.zero_grad()"), [EXAMPLE]), program(loop.format("pass")) + comments)
    assert "zero_grad" not in str(grader.grade(SOFTMAX, program("return x") + comments).feedback)
    assert (report.marks[0].line, "`zero_grad()`" in report.feedback[0]) == (6, True)


@pytest.mark.parametrize(
    ("body", "noted"),
    [
        ("return torch.nn.Linear(x.shape[1], 1)(x)", ["random draws"]),
        ("return x * 1e-6", ["zeros pass"]),
        ("return next(iter(torch.utils.data.DataLoader(x, shuffle=True, num_workers=2)))", []),
    ],
)
def test_the_review_notes_answers_that_rest_on_draws_or_are_near_zero(grader, body, noted):
    review = grader.ask(Review(exercise(body)))
    assert [words for words in ("random draws", "zeros pass") if words in str(review.notes)] == noted
    assert not any("num_workers=3" in each.after for each in review.strength.survivors)
