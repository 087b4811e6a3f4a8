"""What a real run of a generated program did, as bench/include/trace.h and Trace.java print it.

An event is a line of JSON. A call has `start`, then `enter` before a loop and `head` each time that it is at the loop's
head, and `return` unless it throws. `start` and `head` have the variables and the bytes of all memory. `closed` gives
the result of a function that has no inputs.
"""
import json
import re
from dataclasses import dataclass, field
from itertools import pairwise

POINTER_SIZE = 8


class Unknown(Exception):
    """The trace does not show this value."""


@dataclass(frozen=True)
class Pointer:
    """The type of its target is that of a number (`i32`), a struct (`P`), an array (`i32[]`) or a pointer (`i32*`)."""
    address: int
    type: str


@dataclass
class State:
    variables: dict[str, int | Pointer]
    memory: dict[int, bytes]
    sizes: dict[str, int]  # of the structs
    fields: dict[str, tuple[int, str]]  # the offset and type of each

    def size(self, type: str) -> int:
        return POINTER_SIZE if type.endswith("*") else self.sizes.get(type) or int(type[1:]) // 8

    def load(self, place: Pointer) -> int | Pointer:
        """A struct or an array stands for its own address."""
        if place.type in self.sizes or place.type.endswith("[]"):
            return Pointer(place.address, place.type.removesuffix("[]"))
        size = self.size(place.type)
        for start, content in self.memory.items():
            offset = place.address - start
            if 0 <= offset <= len(content) - size:
                number = int.from_bytes(content[offset:offset + size], "little", signed=place.type[0] == "i")
                return Pointer(number, place.type[:-1]) if place.type.endswith("*") else number
        raise Unknown


@dataclass(frozen=True)
class Moment:
    """One occasion on which a fact must hold, with what its plain names, \\entry, \\next and \\result mean there."""
    head: State
    entry: State | None = None
    next: State | None = None
    result: int | None = None


@dataclass
class Visit:
    """The states at a loop's head, from entering the loop to leaving it."""
    line: int
    states: list[State] = field(default_factory=list)


@dataclass
class Call:
    function: str
    start: State
    visits: list[Visit] = field(default_factory=list)
    heads: list[tuple[Visit, State]] = field(default_factory=list)  # of all loops, in the order of time
    result: int | None = None

    def moments_in_loop(self, kind: str, line: int) -> list[Moment]:
        moments = []
        for states in (visit.states for visit in self.visits if visit.line == line and visit.states):
            if kind == "invariant":
                moments += [Moment(state, states[0]) for state in states]
            elif kind in ("step", "continue"):
                moments += [Moment(state, states[0], later) for state, later in pairwise(states)]
            elif kind == "exit" and self.result is not None:
                moments.append(Moment(states[-1], states[0]))
        return moments

    def moments_from_head(self, line: int, to_line: int | None, loops: list[int]) -> list[Moment]:
        """The ways from a loop's head straight to that of another, or with None to the function's return."""
        heads = [(visit, state) for visit, state in self.heads if visit.line in loops]
        if to_line is None:
            return [Moment(state, visit.states[0], result=self.result) for visit, state in heads[-1:]
                    if visit.line == line and self.result is not None]
        return [Moment(state, visit.states[0], later) for (visit, state), (later_visit, later) in pairwise(heads)
                if (visit.line, later_visit.line) == (line, to_line)]


@dataclass
class Trace:
    calls: list[Call] = field(default_factory=list)
    closed: dict[str, int] = field(default_factory=dict)


def read_trace(text: str) -> Trace:
    trace = Trace()
    latest_visits: dict[int, Visit] = {}
    for line in re.findall(r"^\{.*", text, re.MULTILINE):
        event = json.loads(line.replace(", }", "}"))  # The printers put a comma after every member.
        if event["event"] in ("start", "head"):
            variables = {name: Pointer(*value) if isinstance(value, list) else value
                         for name, value in event["variables"].items()}
            memory = {int(address): bytes.fromhex(content) for address, content in event["memory"].items()}
            state = State(variables, memory, event["sizes"], event["fields"])
        match event["event"]:
            case "start":
                trace.calls.append(Call(event["function"], state))
            case "enter":
                latest_visits[event["line"]] = Visit(event["line"])
                trace.calls[-1].visits.append(latest_visits[event["line"]])
            case "head":
                latest_visits[event["line"]].states.append(state)
                trace.calls[-1].heads.append((latest_visits[event["line"]], state))
            case "return":
                trace.calls[-1].result = event["result"]
            case "closed":
                trace.closed[event["function"]] = event["result"]
    return trace
