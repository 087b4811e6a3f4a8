#!/usr/bin/env python3
"""Write the programs of a file under tests/verdicts into a folder, and print the commands that prove them."""
import argparse
import shlex
from pathlib import Path

from notation import read_programs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("folder", type=Path, help="gets a folder for each program, named by the file and its line")
    options = parser.parse_args()
    for program in read_programs(options.file):
        folder = options.folder / f"{options.file.name}-{program.line}"
        program.write(folder)
        for arguments in program.prove_arguments(folder):
            print(shlex.join(["holdfast", "prove", *arguments]))


if __name__ == "__main__":
    main()
