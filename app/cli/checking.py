"""`subgrader check`: reviews exercise files, and prints what it finds."""

from functools import partial
from itertools import chain
from pathlib import Path
from textwrap import dedent, indent

from app.authoring.review import ExerciseReview, review, unreadable
from app.cli.parallel import map_on_cores
from app.cli.terminal import fail, say
from graders import LocalGrader
from graders.spec import BUILT_IN, find_files, load_all


def run(grader: LocalGrader, paths: list[Path], extra_folder: Path | None = None, *, as_json: bool = False) -> int:
    found = load_all(paths or [BUILT_IN, *filter(None, [extra_folder])])
    exercises = list(found.exercises.values())
    if not exercises and not found.errors:
        fail("There are no exercise files here. They end in .yaml or .yml.")
    reviews = chain(
        (unreadable(Path(error.file).stem, error) for error in found.errors),
        map_on_cores(grader, partial(review, known_ids=_linkable_ids(paths, extra_folder)), exercises),
    )
    fit = 0
    for each in reviews:
        fit += each.fit
        say(each.model_dump_json(ensure_ascii=True) if as_json else _as_text(each))
    total = len(exercises) + len(found.errors)
    if total > 1 and not as_json:
        say(f"{fit} of {total} fit to publish.")
    return int(fit < total)


def _linkable_ids(paths: list[Path], extra_folder: Path | None) -> set[str]:
    """The built-in exercises, those being checked, and their neighbours."""
    files = find_files([BUILT_IN, *paths, *filter(None, [extra_folder])])
    neighbours = (
        file for folder in {path.parent for path in paths if path.is_file()} for file in folder.glob("*.y*ml")
    )
    return {file.stem for file in chain(files, neighbours)}


def _as_text(review: ExerciseReview) -> str:
    lines = [f"{review.file}:{problem.line}: {problem.message}" for problem in review.problems]
    lines += [f"{review.file}:{note.line}: note: {note.message}" for note in review.notes]
    verdict = f"{review.id}: {'fit' if review.fit else 'not fit'} to publish"
    if strength := review.strength:
        for survivor in strength.survivors:
            lines.append(f"{review.file}:{survivor.line}: no test notices this change:")
            lines += [indent(dedent(survivor.before), "    - "), indent(dedent(survivor.after), "    + ")]
        verdict += f"; {strength.summary}"
    return "\n".join([*lines, verdict])
