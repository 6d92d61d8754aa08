"""`subgrader doctor`: prints which of the sandbox's protections hold on this host."""

import os
import platform

from app.cli.terminal import say
from graders import Sandbox, SandboxError, examine
from graders.spec import KNOWN_PACKAGES, how_to_install, missing_packages


def run(landlock_abi: int | None) -> int:
    say(f"{platform.system()} {platform.release()} on {platform.machine()}, Python {platform.python_version()}")
    try:
        with Sandbox(landlock_abi) as sandbox:
            diagnosis = examine(sandbox)
    except SandboxError as error:
        say(f"FAILS  {error}")
        return 1
    say(f"Running as {'root' if os.geteuid() == 0 else 'an ordinary user'}, with seccomp.")
    if diagnosis.landlock_abi:
        say(f"Landlock ABI {diagnosis.landlock_abi}: submissions can read libraries and their exercise's files.")
    else:
        say("No Landlock: submissions can read their exercise's files, and import only some standard modules.")
    for protection in diagnosis.protections:
        say(f"{'holds' if protection.holds else 'FAILS'}  {protection.claim}")
    absent = missing_packages(KNOWN_PACKAGES)
    say(f"Packages for exercises: {', '.join(name for name in KNOWN_PACKAGES if name not in absent) or 'only NumPy'}.")
    if absent:
        say(f"Optional: {how_to_install(absent)}.")
    say("This host is not safe to grade on." if diagnosis.failed else "This host can grade safely.")
    return 1 if diagnosis.failed else 0
