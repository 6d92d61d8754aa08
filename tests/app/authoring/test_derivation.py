from app.authoring.demo_calls import DraftCase
from app.authoring.derivation import derive
from app.authoring.guessing import with_working_cases

ENTROPY = """\
import numpy
import matplotlib.pyplot as plt

EPS = 1e-12
SECRET = 2

def entropy(p, *, base, eps=EPS):
    return -(p * numpy.log(p + eps)).sum() / numpy.log(base) * SECRET

p = numpy.array([0.5, 0.5])
unused = 3
print(p)
plt.plot(entropy(p, base=2))
"""
SCALER = """\
from dataclasses import dataclass

@dataclass
class Scaler:
    factor: float = 1.0
    def fit(self, X):
        self.top = max(X)
    def transform(self, x):
        return self.factor * x / self.top

model = Scaler(2.0)
model.fit([1, 4])
print(model.transform(2))
"""


def test_what_only_the_demo_imports_is_left_out():
    derived = derive(ENTROPY)
    assert (derived.packages, "plt" in derived.starter + derived.solution) == ([], False)


def test_the_starter_has_what_its_signatures_need_and_no_more():
    assert derive(ENTROPY).starter.startswith("import numpy\nEPS = 1e-12\n\n")
    assert "class Scaler:\n    factor: float = 1.0\n" in derive(SCALER).starter


def test_an_example_has_the_statements_that_it_needs():
    assert derive(ENTROPY).examples == [DraftCase("entropy(p, base=2)", "import numpy\np = numpy.array([0.5, 0.5])")]
    assert derive(SCALER).examples == [DraftCase("model.transform(2)", "model = Scaler(2.0)\nmodel.fit([1, 4])")]


def test_a_guess_passes_keyword_only_arguments_by_name(grader):
    assert [case.call for case in with_working_cases(grader, derive(ENTROPY)).tests] == ["entropy(p, base=base)"]


def test_an_example_keeps_its_seed_and_its_shuffle():
    head = "import numpy as np\nnp.random.seed(3)\n\ndef first(x):\n    return x[0]\n\n"
    demo = "skipped = np.random.rand()\nx = np.arange(5)\nnp.random.shuffle(x)"
    assert derive(f"{head}{demo}\nprint(first(x))\n").examples == [DraftCase("first(x)", f"np.random.seed(3)\n{demo}")]
