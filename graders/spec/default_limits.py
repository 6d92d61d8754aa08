"""The limits of an exercise whose author has set none. They grow with its packages and its files."""

from collections.abc import Iterable

from graders import limits
from graders.spec.files import ExerciseFile
from graders.spec.model import Limits, Spec
from graders.spec.packages import KNOWN_PACKAGES, Package

# Room to parse every file in each case, with the headroom that the review asks for.
_MB_FOR_EACH_SECOND = 4
_MEMORY_FOR_EACH_MB = 12
_MOST = Limits(seconds=60, memory_mb=8192)


def with_default_limits(spec: Spec, files: Iterable[ExerciseFile]) -> Spec:
    """The spec, with each limit that it leaves out filled in."""
    megabytes = sum(file.size for file in files) // limits.MIB
    needs: list[Limits | Package] = [
        Limits(),
        *(KNOWN_PACKAGES[name] for name in spec.rules.packages if name in KNOWN_PACKAGES),
    ]
    seconds = max(each.seconds for each in needs) + megabytes // _MB_FOR_EACH_SECOND
    memory_mb = max(each.memory_mb for each in needs) + megabytes * _MEMORY_FOR_EACH_MB
    suited = {"seconds": min(seconds, _MOST.seconds), "memory_mb": min(memory_mb, _MOST.memory_mb)}
    chosen = spec.limits.model_copy(update=suited | spec.limits.model_dump(exclude_unset=True))
    return spec if dict(chosen) == dict(spec.limits) else spec.model_copy(update={"limits": chosen})
