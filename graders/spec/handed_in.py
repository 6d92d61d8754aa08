"""Takes what a learner hands in, a Python file or a notebook, as the one text that is stored and graded."""

import importlib.util
from pathlib import Path

from graders import limits
from graders.learner_code import TOO_LARGE, CodeTooLarge, UnreadableCode, without_answers
from graders.notebooks import reading
from graders.notebooks.program import markdown_answers, program_of
from graders.spec.answer_sheet import with_answers


def read_code(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.NOTEBOOK_BYTES + 1)
    if path.suffix.lower() == ".ipynb" or reading.is_notebook(data[: limits.KIB].decode(errors="replace")):
        return notebook_code(data)
    if len(data) > limits.CODE_BYTES:
        raise CodeTooLarge(TOO_LARGE)
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        raise UnreadableCode("The file is not UTF-8 text. Save it as UTF-8.") from None


def code_in(text: str) -> str:
    """The text itself, unless it is a notebook's JSON, which lines of answers may follow."""
    if not reading.is_notebook(text):
        return text
    notebook = without_answers(text)
    return notebook_code(notebook.encode(errors="replace")) + text[len(notebook) :]


def notebook_code(data: bytes) -> str:
    """A notebook's code cells, and then the answers in its Markdown cells. Raises UnreadableCode."""
    try:
        notebook = reading.read_notebook(data)
        code = with_answers(program_of(notebook), markdown_answers(notebook))
    except reading.UnreadableNotebook as error:
        raise (CodeTooLarge if len(data) > limits.NOTEBOOK_BYTES else UnreadableCode)(str(error)) from None
    if len(code.encode()) > limits.CODE_BYTES:
        raise CodeTooLarge(f"{TOO_LARGE} Outputs do not count. Delete the code cells that this exercise does not need.")
    return code
