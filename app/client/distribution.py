"""Packs the client for pip, with the site's own address in it.

pip takes a wheel only from an address that spells out its version, which would go stale in a syllabus or a notebook. So
the wheel travels in a source archive, whose build step hands it over and needs no other package.
"""

import base64
import hashlib
import io
import tarfile
import zipfile
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

ADDRESS = "/client.tar.gz"
_PACKAGE = "subgrader_client"
_METADATA = """\
Metadata-Version: 2.1
Name: subgrader-client
Version: {version}
Summary: Fetches, runs and submits the exercises of a Subgrader site.
License: MIT
Requires-Python: >=3.9
"""
_WHEEL = "Wheel-Version: 1.0\nGenerator: subgrader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ENTRY_POINTS = f"[console_scripts]\nsubgrader-client = {_PACKAGE}.commands:main\n"
_PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
_BACKEND = """\
import shutil


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    shutil.copy({wheel!r}, wheel_directory)
    return {wheel!r}
"""


@lru_cache(maxsize=4)
def source_archive(home: str) -> bytes:
    sources = sorted(Path(__file__).with_name(_PACKAGE).glob("*.py"))
    files = {f"{_PACKAGE}/{each.name}": each.read_bytes() for each in sources} | {f"{_PACKAGE}/site.txt": home.encode()}
    # An installer takes equal versions for equal packages, so the version tells sites and builds apart.
    release = f"{version('subgrader')}+h{hashlib.sha256(b''.join(files.values())).hexdigest()[:8]}"
    name, metadata = f"{_PACKAGE}-{release}", _METADATA.format(version=release)
    wheel = f"{name}-py3-none-any.whl"
    about = {"METADATA": metadata, "WHEEL": _WHEEL, "entry_points.txt": _ENTRY_POINTS}
    files |= {f"{name}.dist-info/{each}": text.encode() for each, text in about.items()}
    texts = {"PKG-INFO": metadata, "pyproject.toml": _PYPROJECT, "backend.py": _BACKEND.format(wheel=wheel)}
    members = {each: text.encode() for each, text in texts.items()} | {wheel: _wheel(files, f"{name}.dist-info/RECORD")}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for each, data in members.items():
            member = tarfile.TarInfo(f"{name}/{each}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def _wheel(files: dict[str, bytes], record: str) -> bytes:
    packed, rows = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            rows.append(f"{name},sha256={digest},{len(data)}\n")
        archive.writestr(record, "".join([*rows, f"{record},,\n"]))
    return packed.getvalue()
