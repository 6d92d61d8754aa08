"""Other graders, on hinge-loss's own cases. They get the expected values in their own process, which flatters them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

from benchmarks.programs import program
from graders.prepare.prepared import Prepared

PEERS_PYTHON = Path(sys.prefix, "peers", "bin", "python")
_BUBBLEWRAP = "bwrap --unshare-all --die-with-parent --ro-bind / / --proc /proc --dev /dev --tmpfs /tmp".split()  # noqa: SIM905


def tests_as_source(prepared: Prepared) -> str:
    blocks = [
        f"rng = np.random.default_rng({answer.case.inputs.seed})\n{answer.case.setup}\n"
        f"assert abs({answer.case.call} - {answer.value!r}) < 2e-4\n"
        for answer in prepared.answers
    ]
    return "import numpy as np\n" + "".join(blocks)


def has_bubblewrap() -> bool:
    return bool(shutil.which("bwrap")) and subprocess.run([*_BUBBLEWRAP, "true"]).returncode == 0


def fresh_python(tests: str, *, isolated: bool) -> None:
    """As quick as one can be started: without `site`, and with BLAS on one thread."""
    source = f"import sys; sys.path.append({str(Path(np.__file__).parents[1])!r})\n{program()}\n{tests}"
    command = [*(_BUBBLEWRAP if isolated else []), sys.executable, "-I", "-S", "-"]
    subprocess.run(command, input=source.encode(), env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, check=True)


def _environment() -> dict[str, str]:
    return os.environ | {"OPENBLAS_NUM_THREADS": "1", "PATH": f"{PEERS_PYTHON.parent}:{os.environ['PATH']}"}


def notebook_points(path: Path, attempts: list[dict[int, str]]) -> list[float]:
    """What the notebook's own tool gives each attempt, which has the code of the answer cells by their numbers."""
    command = [PEERS_PYTHON, Path(__file__).with_name("notebook_points.py"), path]
    done = subprocess.run(command, input=json.dumps(attempts), capture_output=True, text=True, env=_environment())
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def notebook_grader(name: str, tests: str, times: int, processes: int) -> list[list[float]]:
    """For each process, the seconds that each verdict took once it was warm."""
    command = [PEERS_PYTHON, Path(__file__).with_name("notebook_peers.py"), name]
    running = [
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=_environment(),
        )
        for _ in range(processes)
    ]
    for process in running:
        process.stdin.write(json.dumps({"tests": tests, "programs": [program() for _ in range(times + 1)]}) + "\n")
        process.stdin.flush()
    return [json.loads(process.communicate()[0].splitlines()[-1])[1:] for process in running]
