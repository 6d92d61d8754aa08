import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.spec.editing import with_mistake
from graders.spec.errors import ExerciseError
from graders.spec.exercise import parse
from tests.support import exercise_yaml

BASE = exercise_yaml("def f():\n    return 1\n", ["f()"])
OLD = "- message: Old.\n  code: 'x = 1'\n"
CODE = "def f():\n\treturn 2  # é\n"


def read(text):
    return parse(text, "x", file="x.yaml", folder="")


@pytest.mark.parametrize(
    "ending",
    ["", "...\n", "mistakes: []  # none\n", "mistakes:\nhints:\n    - One.\n", f"mistakes:\n{OLD}hints: [One.]\n"],
)
def test_a_mistake_is_added_and_nothing_else_changes(ending):
    before = read(BASE + ending)
    after = read(with_mistake(before, "Note: `a` # b", CODE))
    assert (after.spec.mistakes[0].message.strip(), after.spec.mistakes[0].code) == ("Note: `a` # b", CODE)
    assert after.spec.model_copy(update={"mistakes": after.spec.mistakes[1:]}).model_dump() == before.spec.model_dump()


def test_an_inline_list_gets_a_message():
    with pytest.raises(ExerciseError, match="write `mistakes` as a list"):
        with_mistake(read(BASE + "mistakes: [{message: Old, code: x}]\n"), "New.", CODE)


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\n"), max_size=20))
def test_any_text_stays_text(text):
    code = f"x = 1  # {text}\ny = 2"
    mistake = read(with_mistake(read(BASE), f"A {text}", code)).spec.mistakes[0]
    assert (mistake.code.rstrip("\n"), mistake.message.split()) == (code, f"A {text}".split())
