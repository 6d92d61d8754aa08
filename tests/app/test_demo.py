import re

import pytest

from app import demo
from app.library.curriculum import Curriculum
from tests.app.classroom import ok, words
from tests.app.web.forms import form_in


@pytest.mark.both_databases
def test_the_demo_prints_links_to_a_filled_course_of_synthetic_learners(site, new_visitor, monkeypatch):
    monkeypatch.setattr(site.library, "public", Curriculum([site.library.required("hinge-loss")], {}))
    notice, *links = demo.set_up(site, "")
    assert "synthetic" in notice
    teacher, learner, assistant = new_visitor(), new_visitor(), new_visitor()
    for visitor, line in zip((teacher, learner, assistant), links[:3], strict=True):
        form = form_in(visitor.get(line.rpartition(" ")[2]))
        assert "Week 1" in words(ok(form.send(visitor, follow_redirects=True)))
    assert words(teacher.get("/courses/1/gradebook")).count("Synthetic learner") == demo.Size().learners
    assert re.search(r"[1-9]\d* solved, of", words(teacher.get("/courses/1/insight")))
    groups = words(teacher.get("/courses/1/insight/1/hinge-loss"))
    assert "You summed" in groups
    assert "No listed mistake" in groups
    assert words(assistant.get("/courses/1/gradebook")).count("Synthetic learner") == demo.Size().learners / 3
    assert "6 marked 18 waiting" in words(teacher.get("/courses/1/marking"))
    assert "New feedback" in words(learner.get("/courses/1"))
    assert "1 archived course" in words(teacher.get("/courses"))
    assert learner.get("/courses/1/gradebook").status_code == 403
