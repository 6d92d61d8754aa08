import re
from pathlib import Path

from app.authoring.review import ExerciseReview
from app.library.tracks import read_lesson
from graders.review.result import Strength
from graders.spec.schema import json_schema
from tests.servers import run_command

DOCS = Path(__file__).parents[1] / "docs"
GUIDE = (DOCS / "authoring.md").read_text()
SECTIONS = {"Spec": "Exercise", "CaseSpec": "Case", "Example": "Case", "FollowUp": "Follow-up", "HeatMap": "Heat map"}
SECTIONS["WrongNumber"] = "Wrong number"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def test_the_tutorial_goes_as_it_says(tmp_path):
    (tmp_path / "course").mkdir()
    for text, session, code in zip(blocks("yaml"), blocks("console"), (1, 0), strict=True):
        with (tmp_path / "course/leaky-relu.yaml").open("a") as file:
            file.write(text)
        command, *printed = session.splitlines()
        done = run_command(*command.removeprefix("$ subgrader ").split(), cwd=tmp_path)
        assert done.returncode == code
        assert set(printed) - {"..."} <= set(done.stdout.splitlines())


def test_the_sample_lesson_can_be_read(tmp_path):
    (tmp_path / "track.md").write_text(blocks("markdown")[0])
    assert read_lesson(tmp_path / "track.md").title == "Activations"


def test_every_field_of_a_review_is_documented():
    fields = ExerciseReview(id="", file="", problems=[]).model_dump() | Strength().model_dump()
    assert [name for name in fields if f"`{name}`" not in GUIDE] == []


def test_the_reference_has_exactly_the_models_fields():
    schema, wanted = json_schema(), {}
    for name, model in {"Spec": schema, **schema["$defs"]}.items():
        wanted.setdefault(SECTIONS.get(name, name), set()).update(model["properties"])
    documented = {}
    for section in re.split(r"\n#+ ", (DOCS / "exercise-format.md").read_text()):
        if first_cells := re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
            documented[section.partition("\n")[0]] = set(re.findall(r"\w+", " ".join(first_cells)))
    assert documented == wanted
