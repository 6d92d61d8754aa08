"""A learner meets a wrong DataFrame as two marked tables, and sees their own figure."""

import pytest
from playwright.sync_api import expect

from tests.app.samples import MARKUP
from tests.browser.audit import faults_on
from tests.browser.steps import expect_verdict, open_exercise, press, submit, write
from tests.servers import Server
from tests.support import exercise_yaml

CODE = "def f(df):\n    totals = df.groupby('city')[['rain', 'sun']].{}()\n    totals.plot.bar()\n    return totals\n"
SETUP = f"""\
import pandas as pd
df = pd.DataFrame({{'city': ['Oslo', 'Rome', 'Oslo', {MARKUP[:28]!r}], 'rain': [3, 4.5, 1, None]}})
df['sun'] = [1, 9, 2, 5]"""


@pytest.fixture
def weather(tmp_path):
    (tmp_path / "exercises").mkdir()
    case, rules = {"setup": SETUP, "call": "f(df)"}, {"packages": ["pandas", "matplotlib"]}
    text = exercise_yaml(CODE.format("mean"), [case], examples=[case], rules=rules)
    (tmp_path / "exercises" / "weather.yaml").write_text(text)
    with Server(tmp_path / "data", exercises=tmp_path / "exercises") as server:
        yield server.url


def test_tables_are_marked_and_figures_are_shown_under_run(new_page, weather):
    page = new_page(weather)
    open_exercise(page, "weather")
    expect(page.locator(".example")).to_contain_text("a DataFrame of 3 rows and 2 columns")
    write(page, CODE.format("sum"))
    press(page, "Run")
    expect_verdict(page, "Wrong answer")
    yours = page.get_by_role("table", name="Your result")
    expect(yours.locator(".first")).to_have_text("0.0 (differs)")
    expect(yours.locator(".differs")).to_have_count(3)
    expect(yours.get_by_role("rowheader").first).to_have_text(MARKUP[:28])
    figure = page.get_by_role("img", name="Figure 1")
    expect(figure).to_have_js_property("naturalWidth", 640)
    assert faults_on(page, ["a run with tables and a figure"]) == []

    page.locator(".case").get_by_role("button", name="Watch it run").click()
    page.locator("summary.value", has_text="totals").click()
    expect(page.locator(".matrix[open] pre")).to_contain_text("Oslo")

    page.get_by_label("Try a call").fill("import pandas as pd; f(pd.DataFrame(dict(city=['A'], rain=2, sun=1)))")
    page.keyboard.press("Enter")
    expect_verdict(page, "Your call gave")
    expect(figure).to_be_visible()

    submit(page, CODE.format("mean"), "Accepted")
    expect(figure).to_have_count(0)
