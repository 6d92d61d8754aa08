import html
import re

import pytest

from app.web.markup import markdown, python, sentence
from graders import Mark
from tests.app.samples import MARKUP, RIGHT
from tests.app.web.forms import form_in


def assert_only_text(reply):
    assert reply.status_code < 500
    assert [part for part in ("<img src=x", "<script>alert", 'href="javascript') if part in reply.text] == []


def test_authors_and_learners_text_stays_text(learner):
    base = "/exercises/marked-up"
    code = f"{RIGHT}print({MARKUP!r})\n"
    first = learner.submit(f"def f(x):\n    raise ValueError({MARKUP!r})\n", "marked-up").json()["id"]
    second = learner.submit(code, "marked-up").json()["id"]
    for draft in (code, MARKUP):
        learner.post(f"/api{base}/drafts", json={"code": draft})
    replies = [learner.post(f"{base}/{tail}", json={"code": code, "call": repr(MARKUP)}) for tail in ("run", "try")]
    replies += [learner.post(f"{base}/{tail}") for tail in ("hint", "give-up")]
    replies += map(learner.get, ["/", "/progress", "/tracks/samples", base, f"{base}/history"])
    replies += map(learner.get, [f"/submissions/{first}", f"/submissions/{second}?against={first}"])
    replies += [learner.get("/", params={"q": f'">{MARKUP}'}), learner.get("/sign-in", params={"next": f'">{MARKUP}'})]
    replies += [learner.post("/account/tokens", data={"label": MARKUP})]
    replies += [form_in(learner.get("/sign-in"), "/sign-in").send(learner, email=f'">{MARKUP}')]
    for reply in replies:
        assert "&lt;" in reply.text, reply.url
        assert_only_text(reply)


def test_formulas_are_typeset_and_a_bad_one_is_shown_as_written():
    assert "<mfrac>" in markdown(r"$\frac{1}{n}$")
    assert r"<code>\frac{1</code>" in markdown(r"$\frac{1$")


@pytest.mark.parametrize(
    "text", ["| a |\n| -: |\n| 1 |", r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", r"$\color{red} x$"]
)
def test_no_style_attribute_is_left_for_the_policy_to_refuse(text):
    assert " style=" not in markdown(text)


def test_feedback_marks_code_and_nothing_else():
    assert sentence("`a<b` *c* <i>") == "<code>a&lt;b</code> *c* &lt;i&gt;"


def test_marks_underline_their_characters_and_leave_the_code_as_text():
    code = "def f(x):\r\n    s = '𝛽<b>'; y = abs(\r\n        x) + 1\r\n    return y\r\n"
    exact = Mark(line=2, column=21, end_line=3, end_column=11, message="")
    page = python(code, [exact, Mark(line=4, message=""), Mark(line=99, message="")])

    def text(markup):
        return html.unescape(re.sub(r"<[^>]*>", "", str(markup)))

    assert [text(each) for each in re.findall(r"<mark>.*?</mark>", page, re.DOTALL)] == ["abs(", "x)", "return y"]
    assert text(page) == code.replace("\r", "").rstrip()
