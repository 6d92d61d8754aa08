import pytest

from app.authoring.importing import printed, prose
from app.authoring.importing.questions import Account
from app.web.markup import markdown


@pytest.mark.parametrize(
    "text",
    [
        "So \\(a_i + b_i\\) holds.",
        "So\n\\[\na\n= b\n\\]\nholds.",
        "So\n$$\na\n- b\n$$\nholds.",
        "1. So\n   $$\n   a\n   $$\n2. And",
        "\\begin{align}\na &= b \\\\[2pt]\nc &= d\n\\end{align}",
    ],
)
def test_math_renders(text):
    html = markdown(prose.adapt(text, Account()))
    assert html.count("<math") == 1
    assert "$" not in html


def test_code_in_a_prompt_is_left_alone():
    text = "Match `\\(x\\)`:\n\n```\n\\[a\\] <b> ![a](b)\n\n\nend\n```\n"
    account = Account()
    assert (prose.adapt(text, account), account) == (text, Account())


@pytest.mark.parametrize(
    ("expected", "actual", "agrees"),
    [
        ("[1, 2.50]", "array([1. , 2.5], dtype=float32)", True),
        ("0.4338", "0.43375028", True),
        ("{1, 2}", "{2, 1}", True),
        ("(True, -0.0)", "(np.True_, np.float64(0.0))", True),
        ("0.5", "0.54", False),
        ("0.4338", "0.4339", False),
        ("[1, 2]", "[2, 1]", False),
        ("inf", "-inf", False),
        ("10000001", "10000002", False),
    ],
)
def test_printed_results_agree_by_value(expected, actual, agrees):
    assert printed.agree(expected, actual) is agrees
