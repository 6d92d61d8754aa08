"""An exercise with a data file, a secret one and pictures."""

import io
import zipfile

from tests.support import exercise_yaml

READER = "def f(name):\n    with open(name) as file:\n        return file.read()\n"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="240" height="60"><circle r="60" style="fill:teal"/>'
FILES = {
    "data/train.csv": b"area,price\n50,<b>1</b>\n",
    "labels.txt": b"the secret labels",
    "a plot.svg": SVG + b"<script>document.title = 'ran'</script></svg>",
    "hint.svg": SVG + b"</svg>",
}
TESTS = [{"call": "f('data/train.csv')"}]
FIELDS = {"files": ["data"], "secret_files": ["labels.txt"], "hints": ["![The answer](hint.svg)"]}
TEXT = exercise_yaml(READER, TESTS, prompt="Read it. ![A plot](<a plot.svg>)", examples=TESTS, **FIELDS)


def write_folder(folder, text=TEXT, files=FILES):
    for name, data in {"reading.yaml": text.encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder / "reading.yaml"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return written.getvalue()


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
