"""Both kinds of error in finding copies: disguised ones are planted among programs that were written apart.

    python -m benchmarks.similarity FOLDER QUESTION...
    python -m benchmarks.similarity --catalogue even|odd
    python -m benchmarks.similarity --speed

FOLDER is `data` from github.com/githubhuyang/refactory (Hu et al., ASE 2019), whose right programs make the classes.
It does not say who wrote which, or who copied, so a pair that was not planted may still be a true one. In the
catalogue, an exercise's solution and its alternatives make a class; `even` and `odd` choose half of the exercises.
"""

import argparse
import ast
import random
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

from sqlmodel import func, select

from app import demo
from app.courses.people import members
from app.courses.similarity import comparing, pairing
from app.courses.similarity.fingerprints import Reader
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.similarity import Likeness
from app.demo.classroom import as_instructor, settle
from app.server.startup import open_site
from app.settings import Settings
from app.storage.columns import now
from benchmarks.clients import scratch
from benchmarks.measuring import row
from benchmarks.undergraduates import load_question
from graders import LocalGrader, Report, Sandbox
from graders.spec import Spec
from graders.spec.exercise import parse
from tests.app.courses.similarity.disguises import disguise, pad, rename, reorder, rewrite
from tests.servers import INDEX_CACHE

_DISGUISES = {"disguised": (rename, reorder, pad), "also rewritten": (rewrite, rename, reorder, pad)}
# In statements. A shorter program is seldom evidence, so the two kinds are counted apart.
_LONG = 12
# A class's size, and how many are drawn.
_CLASSES = ((3, 200), (30, 30), (250, 4))
_RING = 5


def flagged(spec: Spec, sources: list[str], solution: str) -> set[tuple[int, int | None]]:
    reader = Reader.of(spec)
    programs = [pairing.Program(at, reader.fingerprints(each)) for at, each in enumerate(sources)]
    return {each[:2] for found in pairing.matches(programs, reader.fingerprints(solution)) for each in found}


def trial(tally: Counter[str], spec: Spec, honest: list[str], solution: str, rng: random.Random) -> None:
    """Counts the pairs in a class as it is, and then plants copies of a tenth of it, and a ring."""
    found = {pair for pair in flagged(spec, honest, solution) if pair[1] is not None}
    tally.update({"unplanted pairs": len(found), "unplanted pairs, of": len(honest) * (len(honest) - 1) // 2})
    tally.update({"learners in them": len({at for pair in found for at in pair}), "learners in them, of": len(honest)})
    originals = rng.sample(range(len(honest)), max(len(honest) // 10, 1))
    plans = [(name, changes, originals, 1) for name, changes in _DISGUISES.items()]
    for name, changes, chosen, copies in [*plans, ("ring", _DISGUISES["disguised"], originals[:1], _RING - 1)]:
        planted = [disguise(honest[at], rng, spec.entrypoint, changes) for at in chosen for _ in range(copies)]
        found = flagged(spec, honest + planted, solution)
        for number, at in enumerate(chosen):
            group = [at, *range(len(honest) + number * copies, len(honest) + (number + 1) * copies)]
            is_found = found.issuperset(combinations(group, 2)) or found.issuperset((each, None) for each in group)
            is_long = sum(isinstance(node, ast.stmt) for node in ast.walk(ast.parse(honest[at]))) >= _LONG
            label = f"missed, {name}, {'long' if is_long else 'short'}"
            tally.update({label: int(not is_found), f"{label}, of": 1})


def report(title: str, tally: Counter[str]) -> None:
    print(f"\n{title}")
    for label in sorted(each for each in tally if not each.endswith(", of")):
        row(label, f"{tally[label]:,} of {tally[label + ', of']:,}", f"{tally[label] / tally[label + ', of']:.2%}")


def undergraduates(folder: Path, numbers: list[int]) -> None:
    questions, rng = [load_question(folder, number) for number in numbers], random.Random(0)
    for size, draws in _CLASSES:
        tally: Counter[str] = Counter()
        for question in questions:
            # Files with the very same text are not independent work.
            spec, programs = question.exercise.spec, sorted(set(question.correct.values()))
            for _ in range(draws):
                trial(tally, spec, rng.sample(programs, min(size, len(programs))), spec.solution, rng)
        report(f"Classes of {size}, or as many as there are", tally)


def catalogue(half: str) -> None:
    tally: Counter[str] = Counter()
    rng = random.Random(0)
    for path in sorted((Path(__file__).parent.parent / "exercises").glob("*/*.yaml"))[half == "odd" :: 2]:
        spec = parse(path.read_text(), path.stem, file=path.name, folder=path.parent.name).spec
        # The solution plays a learner, so nothing is known of what comes naturally.
        trial(tally, spec, [spec.solution, *spec.alternatives], "", rng)
        found = flagged(spec, [disguise(spec.solution, rng, spec.entrypoint), *spec.alternatives], spec.solution)
        tally.update(
            {"disguised solution not named": int((0, None) not in found), "disguised solution not named, of": 1}
        )
        named = sum(at > 0 and other is None for at, other in found)
        tally.update(
            {"alternative named the solution": named, "alternative named the solution, of": len(spec.alternatives)}
        )
    report("The catalogue", tally)


def speed() -> None:
    """1,000 learners on the ten exercises with the longest solutions. Each sends one of 100 rewritten alternatives."""
    rng, report = random.Random(0), Report(status="accepted", score=1)
    with (
        scratch() as data,
        Sandbox() as sandbox,
        open_site(Settings(data=data, cache=INDEX_CACHE), LocalGrader(sandbox)) as site,
    ):
        course = demo.populate(site, demo.Size(1000, 1, 0))
        exercises = [each.exercise for each in site.library.public.exercises.values()]
        with site.database.write() as session:
            assignment, learners = session.get_one(Assignment, 1), members.everyone(session, course.id, teaching=False)
            for at, exercise in enumerate(sorted(exercises, key=lambda each: len(each.spec.solution))[-10:], 1):
                session.add(Item(assignment_id=1, exercise_id=exercise.id, position=at, points=1))
                spec, changes = exercise.spec, (rewrite, rewrite, rewrite, rename, pad)
                codes = [disguise(rng.choice(spec.alternatives), rng, spec.entrypoint, changes) for _ in range(100)]
                sent = [(each, now(), (rng.choice(codes), report)) for each in learners]
                demo.store_graded(session, 1, exercise.id, exercise.version, sent)
        settle(site)
        instructor, started, used = as_instructor(site, course)[1], time.perf_counter(), time.process_time()
        while not comparing.bring_up_to_date(site, instructor, assignment):
            time.sleep(1)
        row("Seconds, and of CPU", f"{time.perf_counter() - started:.1f}", f"{time.process_time() - used:.1f}")
        with site.database.read() as session:
            row("Pairs and solutions found", f"{session.exec(select(func.count()).select_from(Likeness)).one():,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("questions", type=int, nargs="*")
    parser.add_argument("--catalogue", choices=["even", "odd"])
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        speed()
    elif arguments.catalogue:
        catalogue(arguments.catalogue)
    else:
        undergraduates(arguments.folder, arguments.questions)
