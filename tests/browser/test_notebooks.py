"""A notebook on the exercise's page: chosen, dropped and pasted."""

from playwright.sync_api import expect

from tests.app.with_files import write_folder
from tests.browser.steps import editor, expect_verdict, follow, press
from tests.notebooks import FILES, HOMEWORK, PNG, RIGHT, TOTAL, WRONG, code, markdown, notebook
from tests.servers import Server

_SEND = """(element, [kind, text]) => {
  const data = new DataTransfer();
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  if (kind === "drop") data.items.add(new File([text], "dropped.ipynb"));
  else data.setData("text/plain", text);
  element.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
}"""


def test_a_learner_works_in_a_notebook_and_hands_it_in_on_the_page(new_page, tmp_path):
    write_folder(tmp_path / "exercises" / "track", HOMEWORK, FILES)
    with Server(tmp_path / "data", exercises=tmp_path / "exercises") as server:
        page = new_page(server.url)
        page.goto("/exercises/reading")
        with page.expect_download() as download:
            follow(page, "a notebook")
        assert download.value.suggested_filename == "reading.zip"
        notice, written = page.locator("#upload-notice"), page.locator("#part-c textarea")
        written.fill("Typed on the page.")

        work = notebook(markdown("Hello"), "%pwd", WRONG, TOTAL, "pick = 'b'", code("drawing = ...", png=PNG))
        (tmp_path / "mine.ipynb").write_text(work)
        with page.expect_file_chooser() as chooser:
            press(page, "Upload")
        chooser.value.set_files(tmp_path / "mine.ipynb")
        press(page, "Submit")
        expect_verdict(page, "Wrong answer")
        expect(page.get_by_role("button", name="Go to line 3 of cell 3")).to_be_visible()
        expect(page.get_by_role("radio", name="Yes")).to_be_checked()
        expect(page.locator("#part-d img.figure")).to_be_visible()
        expect(written).to_have_value("Typed on the page.")

        editor(page).evaluate(_SEND, ["drop", work[:-9]])
        expect(notice).to_contain_text("was not opened")
        expect(editor(page)).to_contain_text("2 * x - 1")
        editor(page).evaluate(_SEND, ["paste", notebook(RIGHT, TOTAL, markdown("Answer: why\n\nFrom a cell."))])
        expect(written).to_have_value("From a cell.")
        press(page, "Submit")
        expect_verdict(page, "Handed in")
