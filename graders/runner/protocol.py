"""The messages between the decider, the fork server and a fork."""

import struct
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from graders import limits
from graders.runner.code_records import Edit

# A fork's only way out. The seccomp filter lets it close higher descriptors only.
CHANNEL_FD = 3
PROGRAM_FILE = "submission.py"
# Where a program finds its exercise's files. No such folder exists on the host.
WORKING_FOLDER = "/exercise"

FRAME_HEADER = struct.Struct("<I")
MESSAGE_CHARS = 1000
MOST_PLACES = 30
MOST_NAMES = 200
NAME_CHARS = 200
MOST_SKIPPED = 20

# Requests to the fork server: one of these bytes, then a process id.
REQUEST = struct.Struct("<ci")
FORK, RELEASE, AUTOPSY = b"f", b"r", b"a"

FailureKind = Literal[
    "syntax",
    "missing_entrypoint",
    "exception",
    "import",
    "input",
    "breakpoint",
    "exit",
    "forbidden",
    "recursion",
    "memory",
    "timeout",
    "crash",
]
# After one of these the process runs nothing more.
FATAL: frozenset[FailureKind] = frozenset({"memory", "timeout", "crash"})

_Name = Annotated[str, Meta(max_length=NAME_CHARS)]
_Position = Annotated[int, Meta(ge=0, le=10**6)]


class Message(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    pass


class ServerOptions(Message):
    packages: tuple[str, ...]
    landlock_abi: int | None


class ServerReady(Message, tag=True):
    landlock_abi: int
    address_space: int
    # The folders of its packages, where its forks cannot read them without the decider's help.
    shared_libraries: list[str]


class ServerRefusal(Message, tag=True):
    reason: str
    about_package: bool


class Hello(Message):
    """A fork's first message. It has read nothing yet, so this one can be trusted."""

    pid: int
    refusal: str


class Place(Message):
    """A point in the program. Lines and columns count from 1; 0 is unknown."""

    line: _Position
    column: _Position = 0
    function: _Name = ""


class Failure(Message):
    """Why a step gave no value."""

    kind: FailureKind
    exception: _Name = ""
    message: Annotated[str, Meta(max_length=MESSAGE_CHARS)] = ""
    places: Annotated[tuple[Place, ...], Meta(max_length=MOST_PLACES)] = ()
    # The missing module or entrypoint.
    subject: _Name = ""
    defined: Annotated[tuple[_Name, ...], Meta(max_length=MOST_NAMES)] = ()
    # Where this is a skipped statement's failure: the name that was missing for it, and the line that used the name.
    wanted: _Name = ""
    wanted_line: _Position = 0


class Load(Message, tag=True):
    """Compiles the program and runs its top level once."""

    source: str
    entrypoints: tuple[str, ...]
    banned: tuple[str, ...] = ()
    keep_arguments: bool = False
    # Whether to pass over what fails around the graded code. An exercise's own solution gets no such help.
    forgiving: bool = False
    # How the top level ended an earlier process. This one leaves out all that the graded code does not need.
    stopped: Failure | None = None
    # The entrypoints that hold a value, and so need not be callable.
    variables: tuple[str, ...] = ()
    # Whether to keep its figures for `Draw`. It then loads even with no entrypoint.
    draws: bool = False


class Inputs(Message):
    """A case's `setup` and `call` as marshalled code, and what they draw from."""

    setup: bytes
    call: bytes
    seed: int
    n: int | None


class Call(Message, tag=True):
    """Gives the value of a case; with `unround`, as if rounding to that many places did nothing."""

    inputs: Inputs
    unround: int | None = None
    # A larger value is described instead of sent.
    most_bytes: int = limits.VALUE_BYTES


class Probe(Message, tag=True):
    """Gives how often each line ran, stopping once a line in `enough` has reached its count."""

    inputs: Inputs
    enough: dict[int, int]


class Check(Message, tag=True):
    """Gives None if an author's `check` accepts a result, or else the message of its assertion."""

    inputs: Inputs
    check: bytes
    result: bytes
    expected: bytes


class Measure(Message, tag=True):
    """Gives the value of an author's code that may open the secret files, with an encoded dict of further names."""

    inputs: Inputs
    names: bytes


class Fingerprint(Message, tag=True):
    """Gives a digest of the arguments that a case passes to the program."""

    inputs: Inputs


class Replay(Message, tag=True):
    """Gives a generated case again as `(setup, call)`, with its random draws written out."""

    setup: str
    call: str
    seed: int
    n: int | None


class Derive(Message, tag=True):
    """Gives `(example, setup, call)` for small inputs made from the examples, which keep what holds in all `cases`."""

    solution: str
    examples: list[Replay]
    cases: list[Inputs]
    valid: list[str]
    seed: int


class Validate(Message, tag=True):
    """Gives whether each of an author's conditions holds in a case, by its index, for those that apply to it."""

    inputs: Inputs
    valid: list[str]


class Watch(Message, tag=True):
    """Gives a Trace of the values that a case makes, stopping it after `seconds` on the clock."""

    inputs: Inputs
    seconds: float
    # Without them, only the operands' shapes are followed.
    with_values: bool = True


class Draw(Message, tag=True):
    """Gives the pixels of each figure that a case draws; without a case, of those that the top level drew."""

    inputs: Inputs | None


class Parse(Message, tag=True):
    """Gives a program's SiteMap. Like the next two steps, it runs none of the program."""

    source: str
    entrypoints: tuple[str, ...]


class ListEdits(Message, tag=True):
    """Gives up to `most` Edits to the statements at these offsets, all of one rarity."""

    code: str
    statements: list[int]
    rarity: int
    most: int


class Tidy(Message, tag=True):
    """Gives an Edit again, without needless brackets."""

    code: str
    edit: Edit


class Vary(Message, tag=True):
    """Sets the program and the cases that the next four steps refer to."""

    code: str
    entrypoints: tuple[str, ...]
    cases: list[Inputs]
    # By case. A variation that runs more lines is taken to be endless.
    most_lines: list[int]


class TryEdit(Message, tag=True):
    """Gives the value of a case, with the edit made."""

    case: int
    edit: Edit
    most_bytes: int


class TryTransplant(Message, tag=True):
    """Gives the value of a case, with these values in place of those that a site computes."""

    case: int
    site: int
    values: list[bytes]
    most_bytes: int


class Record(Message, tag=True):
    """Gives a Recording of every site on a case; with an edit, of only the new expression, as site 0."""

    case: int
    keeps_values: bool = False
    edit: Edit | None = None


class PreviewEdits(Message, tag=True):
    """Gives Previews of the expression between these offsets, as it is and with each edit, on the numbered visits."""

    case: int
    start: int
    end: int
    edits: list[Edit]
    visits: list[int]


LocatingStep = Parse | ListEdits | Tidy | Vary | TryEdit | TryTransplant | Record | PreviewEdits
Step = Load | Call | Probe | Check | Measure | Fingerprint | Replay | Derive | Validate | Watch | Draw | LocatingStep


class Batch(Message):
    steps: list[Step]
    seconds: float
    has_files: bool = False


FileVerb = Literal["open", "stat", "list"]


@dataclass
class FileRequest:
    """A fork's question about a path, in the middle of a step. It is sent as a map, and an Outcome as an array."""

    verb: FileVerb
    path: bytes
    # From the last reply, to show that the fork has read it. Unread descriptors count against the decider's limit.
    ticket: bytes


class FileReply(Message):
    """The decider's answer. To "open", a descriptor comes with it."""

    # An errno, or 0.
    error: int = 0
    is_folder: bool = False
    size: int = 0
    modified: float = 0
    names: list[bytes] = []
    ticket: bytes = b""


class Skipped(Message):
    """A statement around the graded code that was passed over, so that it does not cost the verdict."""

    line: _Position
    last_line: _Position
    reason: Literal["failed", "magic", "banned", "overwrites", "reassigns", "slow"]
    cause: Failure | None = None
    # The banned or overwritten name.
    subject: _Name = ""
    # A name that the statement sets and the graded code mentions.
    used: _Name = ""


class Violation(msgspec.Struct, array_like=True, frozen=True):
    rule: Literal["banned", "keep_arguments"]
    subject: _Name
    line: _Position = 0


class Outcome(Message):
    """A fork's answer to one step."""

    value: bytes = b""
    failure: Failure | None = None
    output: Annotated[str, Meta(max_length=2 * limits.OUTPUT_CHARS)] = ""
    violations: Annotated[tuple[Violation, ...], Meta(max_length=MOST_NAMES)] = ()
    # Read only from the answer to `Load`, which comes before any input.
    skipped: Annotated[tuple[Skipped, ...], Meta(max_length=MOST_SKIPPED)] = ()


def most_value_bytes(step: Step) -> int:
    """How large a value may answer the step. The fork keeps to this, and the decider reads no more."""
    if isinstance(step, Watch):
        return limits.MIB
    if isinstance(step, (Call, TryEdit, TryTransplant)):
        return step.most_bytes
    return 256 * limits.KIB if isinstance(step, (Load, Probe)) else limits.VALUE_BYTES


def frame(message: Message | FileRequest) -> bytes:
    body = msgspec.msgpack.encode(message)
    return FRAME_HEADER.pack(len(body)) + body
