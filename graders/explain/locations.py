"""Words what the search for a fault has shown. Each sentence claims only what was seen by running."""

from graders.explain.words import code_names, join
from graders.locate.location import Extent, Location, Reach, Stretch
from graders.notebooks.cells import line_name, lines_name
from graders.report import LocatedFault, Mark
from graders.runner.code_records import Slip

_OUTCOMES: dict[Reach, str] = {
    "accepted": "passes every test",
    "test_values": "gives the right values in every test",
    "visible": "gives the right result on the examples and on every small input tried",
}
_EXTENTS: dict[Extent, str] = {
    "line": "A change to {} alone",
    "lines": "One change that begins on {}",
    "insertion": "Your code with one more line after {}",
}
_REST_IS_RIGHT = "given the right value there, the rest of your code was right on each input tried"
# Each completes "A change that works ...".
_CHANGES: dict[Slip, str] = {
    "argument": "adds, drops or changes an argument of the call",
    "axis": "is to the axis",
    "brackets": "regroups the operations, as brackets do",
    "comparison": "uses another comparison",
    "condition": "is to the condition",
    "constant": "uses another constant",
    "container": "is to the type that holds the values: a list, a tuple, or an array of floats",
    "control_flow": "is to when the loop or the function goes on, and when it ends",
    "copy": "makes a new array or list, in place of changing or using the one that is there",
    "extra_step": "leaves out a call",
    "extra_term": "leaves out a term or a factor",
    "function": "uses another function",
    "indentation": "moves a statement into or out of a block",
    "index": "is to an index or a slice",
    "missing_return": "adds a `return`",
    "missing_step": "adds a missing step, such as a square, a root or a sum",
    "missing_term": "adds a missing term, factor or index",
    "missing_update": "gives a second variable a new value too",
    "off_by_one": "makes a number one more or one less",
    "operator": "uses another operator",
    "order": "puts values in another order",
    "shape": "is to a shape: an axis is missing, or is one too many",
    "sign": "is to a sign",
    "statement_order": "swaps two statements",
    "stray_line": "removes the statement",
    "transpose": "is to a transpose",
    "update": "is to whether, or how, the result is stored",
    "variable": "uses another variable or value",
}


def describe_location(location: Location, source: str, scope: str = "") -> LocatedFault:
    """`scope` follows "every test" where the search was on only some, as in " for part (b)"."""
    numbers, source_lines = [_position(source, place.start)[0] for place in location.places], source.split("\n")
    lines = [line_name(source_lines, number) for number in numbers]
    all_lines = lines_name(source_lines, sorted(set(numbers)), join)
    sentence = " ".join(filter(None, [_right_so_far(location), _claim(location, lines, all_lines, scope)]))
    marks = [_mark(source, place, sentence).in_cell(source_lines) for place in location.places]
    changes = [(line, _CHANGES[place.slip]) for line, place in zip(lines, location.places, strict=True) if place.slip]
    verb = "works" if len(changes) == 1 and location.repaired else "helps"
    kinds = [f"On {line}, a change that {verb} {change}." for line, change in changes]
    return LocatedFault(marks=marks, slip=" ".join(kinds) or None, repaired=location.repaired)


def _right_so_far(location: Location) -> str:
    names = location.right_variables
    return f"{code_names(names)} {'is' if len(names) == 1 else 'are'} right." if names else ""


def _claim(location: Location, lines: list[str], all_lines: str, scope: str) -> str:
    last = location.places[-1]
    value = f"`{last.variable}` on {lines[-1]}" if last.variable else f"The marked value on {lines[-1]}"
    off = f"{value} is off" + ("" if location.is_result else f", and {_REST_IS_RIGHT}")
    outcome = _OUTCOMES[location.reach] + scope
    match location.proof:
        case "repair" if len(lines) == 1:
            return f"{_EXTENTS[last.extent].format(lines[0])} {outcome}."
        case "repair":
            return f"A change at each marked place, on {all_lines}, {outcome}."
        case "partial_repair":
            return (
                f"{_EXTENTS[last.extent].format(lines[0])} mends most of the failing inputs that were tried, "
                "and spoils none. Some would still fail."
            )
        case "first_value":
            return f"{value} is the first value that is off" + (
                "." if location.is_result else f", and {_REST_IS_RIGHT}."
            )
        case "float_error":
            error = "overflows, divides by zero or makes a NaN"
            return f"On every failing input tried, NumPy first {error} on {lines[0]}."
        case "only_on_failing":
            return f"Of the inputs tried, every one that fails reaches {lines[0]}, and none that passes does."
        case "off_by_here":
            return f"{off}. The fault is on this line, or in what runs before it."


def _mark(source: str, place: Stretch, message: str) -> Mark:
    (line, column), (end_line, end_column) = _position(source, place.start), _position(source, place.end)
    return Mark(line=line, column=column, end_line=end_line, end_column=end_column, message=message)


def _position(source: str, offset: int) -> tuple[int, int]:
    return source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset)
