"""Applies every kind of mutation and rewrite to loops.c, in the current folder."""
import random
import subprocess
import unittest
from pathlib import Path

from edits import mutations, recount, restyle, rewriting
from edits.c_tree import parse_c
from edits.edit import Edit

SOURCE = parse_c(Path.cwd(), "loops.c", [])


def mutated_lines(kind: str, function: str) -> set[str]:
    lines = set()
    for owner, node in SOURCE.nodes_in_loops():
        for way in mutations.KINDS[kind](SOURCE, node) if owner.word == function else []:
            lines.add(Edit.of(kind, SOURCE, owner, [way]).changed_lines(SOURCE.text)[1][2:])
    return lines


def output_of(text: str) -> bytes:
    subprocess.run(["gcc", "-w", "-x", "c", "-o", "program", "-"], input=text.encode(), check=True)
    return subprocess.run(["./program"], capture_output=True, check=True, timeout=60).stdout


class Edits(unittest.TestCase):
    def test_a_comparison_becomes_each_other_one(self) -> None:
        lines = mutated_lines("relational operator", "scan")
        self.assertEqual(len(lines), 15)
        self.assertIn("while (step <= limit) {", lines)

    def test_off_by_one(self) -> None:
        self.assertLessEqual({"for (i = 1; i < 8; i++)", "table[i - 1] = seed;", "sum = sum * 3 + 1;"},
                             mutated_lines("off by one", "fill"))
        self.assertIn("total -= TWICE(step) + 1;", mutated_lines("off by one", "scan"))

    def test_a_step_is_dropped_but_not_a_start(self) -> None:
        self.assertEqual(mutated_lines("dropped update", "fill"),
                         {";", "for (i = 0; i < 8; )", "for (i = 1; i <= 6; ) {"})

    def test_a_wrong_variable_is_a_local_in_scope(self) -> None:
        lines = mutated_lines("wrong variable", "scan")
        self.assertEqual({line for line in lines if line.startswith("total -=")},
                         {"total -= TWICE(total);", "total -= TWICE(limit);"})
        self.assertFalse(any("SPIN" in line for line in lines))

    def test_every_rewrite_keeps_the_output(self) -> None:
        expected = output_of(SOURCE.text)
        for kind, rewrite in (restyle.KINDS | recount.KINDS).items():
            edits = list(rewriting.candidates(kind, rewrite, [SOURCE], random.Random(1)))[:3]
            self.assertTrue(edits, kind)
            for edit in edits:
                with self.subTest(kind=kind, line=edit.line):
                    self.assertNotEqual(edit.apply(SOURCE.text), SOURCE.text)
                    self.assertEqual(output_of(edit.apply(SOURCE.text)), expected)


if __name__ == "__main__":
    unittest.main()
