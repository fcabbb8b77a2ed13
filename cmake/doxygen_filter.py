"""Prints a public header as Doxygen should see it, line for line.

The opening comment becomes the file's documentation. Each trp_ or TRP_ name in a comment becomes an explicit link, so
that one which names nothing is an error. Text in backticks is left alone.
"""

import re
import sys
from pathlib import Path

NAME = re.compile(r"`[^`]*`|\b(?:trp|TRP)_\w+")
FRONT_PAGE = """/// @mainpage
/// troupe.h includes the core API, and base.h gives its conventions. window.h, gl.h and vulkan.h are included apart."""


def link(name: re.Match[str]) -> str:
    return name[0] if name[0].startswith("`") else f"#{name[0]}"


def main(header: Path) -> None:
    opening = True
    for number, line in enumerate(header.read_text(encoding="utf-8").splitlines()):
        opening = opening and line.startswith("//")
        if opening:
            line = ("/// @file \\ilinebr" if number == 0 else "///") + line.removeprefix("//")
        code, slashes, comment = line.partition("///")
        print(code + slashes + NAME.sub(link, comment))
    if header.name == "troupe.h":
        print(FRONT_PAGE)


main(Path(sys.argv[1]))
