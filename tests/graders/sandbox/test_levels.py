"""Right answers pass at every level of Landlock."""

import pytest

from graders.judge.judgement import judge_submission
from graders.sandbox.jail import landlock, libraries
from graders.service.doctor import examine
from graders.spec.catalogue import BUILT_IN
from graders.spec.exercise import load
from tests.support import make_exercise

ONE = make_exercise("def f():\n    return 1\n", ["f()"], examples=[{"call": "f()"}])


def returning_one(*lines):
    return "import numpy as np\ndef f():\n" + "".join(f"    {line}\n" for line in (*lines, "return 1"))


def test_the_level_is_the_one_asked_for(jail):
    wanted = jail.sandbox.landlock_abi
    assert examine(jail.sandbox).landlock_abi == min(landlock.host_abi(), 99 if wanted is None else wanted)


def test_every_protection_holds(jail):
    diagnosis = examine(jail.sandbox)
    assert diagnosis.protections
    assert diagnosis.failed == []


@pytest.mark.parametrize("name", ["hinge-loss", "logistic-loss", "svm-subgradient"])
def test_solutions_pass_and_mistakes_are_named(jail, name):
    exercise = load(next(BUILT_IN.rglob(f"{name}.yaml")))
    assert jail.grade(exercise, exercise.spec.solution).status == "accepted"
    assert jail.grade(exercise, exercise.spec.mistakes[0].code).feedback[0] == exercise.spec.mistakes[0].message


@pytest.mark.parametrize(
    "line",
    [
        f"import {', '.join(libraries.WITHOUT_LANDLOCK + libraries.COMMON)}",
        "np.fft.fft([1, 2]), np.polynomial.Polynomial([1, 2]).roots(), np.ma.masked_invalid([1.0]), np.char.upper('a')",
        "np.unique([1, 1]), np.median([1]), np.percentile([1], 50), np.linalg.eig(np.eye(2)), np.random.rand()",
        "np.testing.assert_allclose(1, 1)",
        "import io; np.loadtxt(io.StringIO('1 2')), np.genfromtxt(['1 2'])",
        "import datetime; datetime.datetime.strptime('2020', '%Y'), 'é'.encode('latin-1')",
        "import logging, warnings; logging.warning('x'); warnings.warn('x'); np.log(0)",
        "import time, timeit; time.sleep(0.001); timeit.timeit(lambda: 1, number=1)",
    ],
)
def test_ordinary_code_works(jail, line):
    report = jail.grade(ONE, returning_one(line))
    assert report.status == "accepted", report.feedback
    assert judge_submission(jail.prepare(ONE), returning_one(line), examples_only=True).loaded.skipped == ()


@pytest.mark.parametrize("module", ["colorsys", "xml.dom.minidom", "asyncio", "zipapp, mmap, _lsprof"])
def test_another_standard_module_loads_or_is_our_fault(jail, module):
    report = jail.grade(ONE, returning_one(f"import {module}", module))
    assert report.status == ("accepted" if jail.has_landlock else "grader_error")


@pytest.mark.parametrize("line", ["import colorsys", "from xml.dom.minidom import *", "import torch, asyncio"])
def test_an_unused_import_costs_nothing_at_any_level(jail, line):
    assert jail.grade(ONE, f"{line}\n{returning_one('import sched, pandas as pd')}").status == "accepted"


def test_a_module_that_the_top_level_needs_loads_or_is_our_fault(jail):
    report = jail.grade(ONE, "from colorsys import ONE_THIRD\nONE = 3 * ONE_THIRD\ndef f():\n    return ONE")
    assert report.status == ("accepted" if jail.has_landlock else "grader_error")


@pytest.mark.parametrize("module", ["numpy.nothing", "pydantic", "exercises", "app", "winreg"])
def test_a_module_that_is_missing_or_not_allowed_is_the_learners_error(jail, module):
    assert jail.grade(ONE, returning_one(f"import {module} as m", "m")).status == "error"
