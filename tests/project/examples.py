"""Checks that each block of code in the docs is part of a sample or a test, and that each link leads somewhere.

Usage: examples.py ROOT
"""
import re
import sys
from pathlib import Path
from typing import Iterator

# The shell's blocks are run by the tests of the command and of the package.
LANGUAGES = ("c", "cmake", "glsl", "json")
SUFFIXES = (".c", ".h", ".glsl", ".json", ".kumo", ".txt", ".cmake")


def squeezed(text: str) -> str:
    return "".join(text.split())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def faults(root: Path) -> Iterator[str]:
    sources = [
        squeezed(file.read_text(encoding="utf-8", errors="replace"))
        for top in ("samples", "tests")
        for file in (root / top).rglob("*")
        if file.suffix in SUFFIXES
    ]
    for page in sorted([*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("samples/**/*.md")]):
        name = page.relative_to(root)
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        for language, code in blocks:
            # A test may also take a JSON example straight from its page.
            read_by_test = language == "json" and any(f"/{name}" in source for source in sources)
            if language in LANGUAGES and not read_by_test and not any(squeezed(code) in source for source in sources):
                yield f"{name}: no sample or test holds the block that starts: {code.splitlines()[0]}"
        yield from (f"{name}: the link to {link} is broken" for link in broken_links(page))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
