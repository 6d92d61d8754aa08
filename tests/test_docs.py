"""The manual names every setting, command and route, and its links lead somewhere."""

import re
from pathlib import Path

import typer

from app.cli import cli
from app.server.application import create_app
from app.settings import Settings
from graders.report import Report, VisibleCase
from graders.sandbox.jail import libraries

ROOT = Path(__file__).parents[1]


def missing(names, page):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if name not in text]


def test_every_setting_is_documented():
    assert missing([f"`SUBGRADER_{name.upper()}`" for name in Settings.model_fields], "operating.md") == []


def test_every_command_is_documented():
    commands = typer.main.get_command(cli).commands
    names = [*commands, *(f"user {name}" for name in commands["user"].commands)]
    assert missing([f"`subgrader {name}" for name in names], "interfaces.md") == []


def test_every_route_and_report_field_is_documented():
    paths = create_app(None).openapi()["paths"]
    routes = [f"`{method.upper()} {path}`" for path in paths for method in paths[path]]
    fields = [
        name for model in (Report, VisibleCase) for name, field in model.model_fields.items() if not field.exclude
    ]
    assert missing([f"`{name}`" for name in fields], "interfaces.md") == []
    page, placeholder = (ROOT / "docs/interfaces.md").read_text(), re.compile(r"{[a-z_]+}")
    assert [route for route in routes if placeholder.sub("{}", route) not in placeholder.sub("{}", page)] == []


def test_the_modules_loaded_without_landlock_are_documented():
    names = [name for name in libraries.COMMON + libraries.WITHOUT_LANDLOCK if not name.startswith("numpy")]
    assert missing([f"`{name}`" for name in names], "sandbox.md") == []


def test_every_link_leads_to_a_file_and_a_heading():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor
