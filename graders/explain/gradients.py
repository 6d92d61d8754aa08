"""Points out a training loop that lets PyTorch's gradients pile up: a missing line, which no search can mend."""

import re
from collections.abc import Iterator

from graders.explain.code_text import line_at, line_name_in
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding

_BACKWARD = re.compile(r"\.backward\(")
_LOOP_WITH_STEP = re.compile(r"^( *+)(?:for|while) .*\n(?>\1 .*\n| *\n)*?\1 .*\.step\(\)", re.MULTILINE)
_CLEARS = re.compile(r"zero_grad|\.grad\b")


def uncleared_gradients(evidence: Evidence) -> Iterator[Finding]:
    if evidence.status != "wrong_answer" or evidence.is_cause_known or "torch" not in evidence.spec.rules.packages:
        return
    code = evidence.code
    if not _CLEARS.search(code) and (loop := _LOOP_WITH_STEP.search(code)) and (call := _BACKWARD.search(loop[0])):
        line = line_at(code, loop.start() + call.start())
        sentence = (
            f"On {line_name_in(code, line)}, `backward()` adds to the gradients of the earlier steps, since nothing "
            "clears them. Call the optimiser's `zero_grad()` in each step."
        )
        yield Finding("pattern", sentence, line)
