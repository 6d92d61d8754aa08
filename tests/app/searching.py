"""Wrong programs whose fault the search finds, and ways to wait for it."""

from tests.app.classroom import ok
from tests.services import eventually

# For `doubling`. The second raises on the line after its fault.
TRIPLED = "import numpy as np\n\ndef f(x):\n    y = 3 * np.asarray(x)\n    return y\n"
RAISING = "import numpy as np\n\ndef f(x):\n    y = 2 * np.asarray(x).sum()\n    return y[:]\n"
SENTENCE, SLIP, REPAIRED = "A change to line 4 alone", "a change that works", "y = 2 * np.asarray(x)"


def searched(visitor, submission_id):
    """The submission, once its search has ended."""

    def ended():
        found = ok(visitor.get(f"/api/submissions/{submission_id}")).json()
        return found["search"]["state"] not in ("under_way", "skipped") and found

    return eventually(ended)


def submit_and_search(visitor, code=TRIPLED, exercise="doubling"):
    return searched(visitor, ok(visitor.submit(code, exercise)).json()["id"])
