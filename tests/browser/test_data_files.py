"""An instructor gives an exercise its files in the studio, and a learner looks at them and solves it."""

import io

import numpy as np
from playwright.sync_api import expect

from tests.app.with_files import FILES, READER, TESTS, TEXT, zipped
from tests.browser.audit import faults_on
from tests.browser.steps import expect_saved, follow, open_exercise, press, submit
from tests.browser.test_studio import create, publish, write
from tests.support import exercise_yaml


def add(page, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator("#add-files").set_input_files(chosen)


def expect_picture(page):
    expect(page.get_by_role("img", name="A plot")).to_have_js_property("naturalWidth", 240)


def test_files_go_from_the_studio_to_a_learner(new_page, server):
    author, learner = new_page(), new_page(width=390)
    author.goto(server.user("add", "files@example.org", "--instructor").split()[-1])
    author.locator("main button").click()
    author.get_by_role("link", name="Studio").wait_for()
    exercise_id = create(author)
    author.locator("#upload").set_input_files(
        {"name": "hw.zip", "mimeType": "application/zip", "buffer": zipped({"hw.yaml": TEXT, **FILES})}
    )
    press(author, "Replace it")
    expect(author.get_by_role("columnheader", name="price")).to_be_visible()
    expect_picture(author)

    write(author, exercise_yaml(READER, TESTS, prompt="Read it.\n\n![A plot](<a plot.svg>)"))
    press(author, "Files")
    press(author, "Give to learners: data/train.csv")
    press(author, "Remove hint.svg")
    press(author, "Remove it")
    author.get_by_label("Into the folder").fill("data")
    add(author, {"train.csv": b"area,rooms\n50,2\n"})
    press(author, "Replace")
    author.get_by_label("Into the folder").fill("")
    np.savez(arrays := io.BytesIO(), X=np.eye(40))
    add(author, {"what?.txt": b"", "arrays.npz": arrays.getvalue()})
    expect(author.locator("#file-news")).to_contain_text("what?.txt was not uploaded")
    press(author, "Give to learners: arrays.npz")
    expect(author.locator("#file-list .badge")).to_have_text(["Picture", "For learners", "For learners", "Not used"])
    press(author, "Keep secret: labels.txt")
    expect(author.locator("#file-list .badge").last).to_have_text("Secret")
    expect_saved(author)
    assert faults_on(author, ["the studio's files"]) == []
    with author.expect_download() as download:
        follow(author, "Download")
    assert download.value.suggested_filename == f"{exercise_id}.zip"
    publish(author, "Published as version 1", "Public")

    open_exercise(learner, exercise_id)
    expect_picture(learner)
    expect(learner.get_by_role("columnheader", name="rooms")).to_be_visible()
    learner.get_by_text("arrays.npz").click()
    expect(learner.get_by_text("X: shape (40, 40), float64")).to_be_visible()
    assert faults_on(learner, ["files"]) == []
    with learner.expect_download() as download:
        follow(learner, "Download data/train.csv")
    assert download.value.path().read_text() == "area,rooms\n50,2\n"
    submit(learner, READER, "Accepted")
