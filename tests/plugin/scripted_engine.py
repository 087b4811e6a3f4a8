#!/usr/bin/env python3
"""Stands in for the engine, so that tests decide which checks the plugin gets, false ones included.

It answers with the checks in ./plan.json. Each names its function and variables as the source does, and says with "at"
where it goes in the function's first loop: "head", "entries" or "exits". Other fields pass through unchanged.
"""
import json
import sys
from pathlib import Path
from typing import Any


def successors(block: dict[str, Any]) -> list[int]:
    kind, *rest = block["end"]
    if kind == "switch":
        return [rest[1], *(case[2] for case in rest[2])]
    targets: dict[str, list[int]] = {"goto": rest, "branch": rest[1:], "choose": rest[0] if rest else []}
    return targets.get(kind, [])


def reachable(graph: list[list[int]], start: int) -> list[int]:
    found = list(graph[start])
    for block in found:
        found.extend(target for target in graph[block] if target not in found)
    return found


def first_loop(function: dict[str, Any]) -> dict[str, Any]:
    graph = [successors(block) for block in function["blocks"]]
    head = next(block for block in reachable(graph, 0) if block in reachable(graph, block))
    body = {block for block in reachable(graph, head) if head in reachable(graph, block)}
    edges = sorted({(source, target) for source, targets in enumerate(graph) for target in targets})
    return {"head": [[head]],
            "entries": [edge for edge in edges if edge[0] not in body and edge[1] in body],
            "exits": [edge for edge in edges if edge[0] in body and edge[1] not in body]}


class Numbering:
    """Numbers a function's variables. Like the engine, it adds one for a global or a path like `s->inner->total`."""

    def __init__(self, functions: list[dict[str, Any]], function: int, memory: list[dict[str, int]]) -> None:
        self.function, self.body, self.memory = function, functions[function], memory
        self.names: list[str] = self.body["side"]["names"]

    def first_load(self, field: str, value: Any) -> dict[str, int]:
        return next({"block": block, "statement": place}
                    for block, body in enumerate(self.body["blocks"]) for place, statement in enumerate(body["code"])
                    if statement[0] == "load" and self.body["variables"][statement[2]]["view"].get(field) == value)

    def number(self, name: str) -> int:
        if name not in self.names:
            base, _, field = name.rpartition("->")
            pointer = self.number(base or f"&{name}")
            load = self.first_load("path", f".{field}") if base else self.first_load("object", pointer)
            self.memory.append({"function": self.function, "variable": len(self.names), "pointer": pointer, **load})
            self.names.append(name)
        return self.names.index(name)

    def apply(self, node: Any) -> Any:
        if isinstance(node, dict):
            return {key: self.apply(value) for key, value in node.items()}
        if not isinstance(node, list):
            return node
        if node[:1] == ["var"] and isinstance(node[1], str):
            return ["var", self.number(node[1])]
        return [self.apply(item) for item in node]


def complete(check: dict[str, Any], functions: list[dict[str, Any]], memory: list[dict[str, int]]) -> dict[str, Any]:
    name = check.pop("in")
    number = [function["name"] for function in functions].index(name)
    loop = first_loop(functions[number])
    defaults = {"function": number, "grade": "proved", "text": "fact", "where": f"test.c:1: {name}",
                "head": loop["head"][0][0], "entries": loop["entries"], "points": loop[check.pop("at", "head")]}
    return {**defaults, **Numbering(functions, number, memory).apply(check)}


def main() -> None:
    unit = json.load(sys.stdin)
    Path("engine-arguments").write_text(" ".join(sys.argv[1:]))
    Path("unit.json").write_text(json.dumps(unit))
    plan = json.loads(Path("plan.json").read_text())
    plan.setdefault("memory", [])
    plan["checks"] = [complete(check, unit["functions"], plan["memory"]) for check in plan.get("checks", [])]
    json.dump({"format": "holdfast-plan", "version": 1, **plan}, sys.stdout)


if __name__ == "__main__":
    main()
