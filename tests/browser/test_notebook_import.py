"""An instructor uploads a notebook, reads the report, and opens what came of it."""

import json

from playwright.sync_api import expect

from benchmarks.coursework import cell, notebook, otter_question
from tests.browser.audit import faults_on


def test_a_notebook_becomes_an_assignment(page, server):
    page.goto(server.user("add", "notebooks@example.org", "--instructor").split()[-1])
    page.locator("main button").click()
    page.get_by_role("link", name="Studio").wait_for()
    page.request.post("/api/courses", data={"title": "Statistics", "timezone": "UTC"}, headers={"Origin": server.url})
    page.get_by_role("link", name="Studio").click()
    page.get_by_role("link", name="Import a notebook").click()
    book = notebook(
        cell("# Doubling\n\n![A plot](lost.png)", "markdown"),
        *otter_question("def double(x):\n    return 2 * x  # SOLUTION", cell("double(2)", shows="4")),
        *otter_question("y = double(21)  # SOLUTION", cell("# HIDDEN\ny", shows="42"), config="name: q2\npoints: 2"),
    )
    upload = {"name": "week-one.ipynb", "mimeType": "application/json", "buffer": json.dumps(book).encode()}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_label("Make it an assignment in").select_option(label="Statistics (UTC)")
    assert faults_on(page, ["the form"]) == []
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main")).to_contain_text("“Doubling” is now an assignment in Statistics")
    expect(page.locator("main")).to_contain_text("Left out: the image")
    assert faults_on(page, ["the report"]) == []
    page.get_by_role("link", name="Open", exact=True).click()
    expect(page.locator(".cm-content").first).to_contain_text("y = ...")
