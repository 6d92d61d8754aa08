"""Makes one program of a notebook's code cells, in which every line keeps its number within its cell."""

import re

from graders.notebooks import cells
from graders.notebooks.reading import Cell, Notebook, UnreadableNotebook

# The cell magics whose body is Python that the learner means to run.
_PYTHON_MAGIC = re.compile(r"%%(?:time|capture|prun|debug|(?:write)?file\s.*\.py)(?:\s|$)")
_TIMED = re.compile(r"^([ \t]*(?:\w[\w, ]*= *)?)%time +(?=\S)", re.MULTILINE)
_PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
# What the client's own lines do has no meaning in the sandbox.
_CLIENT_LINE = re.compile(r"^(?:# *)?%(?:subgrader\b|load_ext subgrader_client|pip .*/client\.tar\.gz).*", re.MULTILINE)
_ANSWER_HEADING = re.compile(
    r"\s*(?:<!--|[#*_]*) *answer:[ *\xa0]*`?([^\W\d]\w*)`?[ *\xa0]*(?:-->)? *(?:\n|$)", re.IGNORECASE
)


def program_of(notebook: Notebook) -> str:
    if not notebook.language.lower().startswith("python"):
        raise UnreadableNotebook(f"The notebook is in {notebook.language[:40]}, and only Python can be graded.")
    if not notebook.cells:
        raise UnreadableNotebook("The notebook has no cells. Save it, and send it again.")
    bodies = (
        (_label(cell, number), python_in(cell.source)) for number, cell in enumerate(notebook.cells, 1) if cell.is_code
    )
    return "\n".join(f"{cells.header(label)}\n{body}\n" for label, body in bodies if body)


def markdown_answers(notebook: Notebook) -> dict[str, str]:
    """The text of each Markdown cell whose first line names a question, as `Answer: far_point` does."""
    headings = (_ANSWER_HEADING.match(cell.source) for cell in notebook.cells if cell.is_markdown)
    return {each[1]: text for each in headings if each and (text := each.string[each.end() :].strip())}


def _label(cell: Cell, number: int) -> str:
    """A cell's place among all the cells, unless the client has taken it from a kernel, which knows only its count."""
    return f"[{cell.kernel_count}]" if 0 < cell.kernel_count < 10**6 else str(number)


def python_in(source: str) -> str:
    """A cell's code as IPython would run it. Line magics stay, since only the compiler can tell them from Python."""
    lines = _CLIENT_LINE.sub("", source).rstrip().split("\n")
    first = next((line for line in lines if line.strip()), "")
    indentation = first.removesuffix(first.lstrip())
    lines = [line.removeprefix(indentation) for line in lines]
    # Colab allows comments above a cell magic.
    opening = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    if opening.startswith("%%"):
        if not _PYTHON_MAGIC.match(opening):
            return ""
        lines[lines.index(opening)] = f"# {opening}"
    code = _PYLAB.sub("import numpy, numpy as np", _TIMED.sub(r"\1", "\n".join(lines)))
    return cells.HEADER.sub(r"#\g<0>", code)
