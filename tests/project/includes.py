"""Checks that includes point one way, between folders and between modules. Usage: includes.py ROOT"""
import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

FOLDERS = ["include", "src", "renderer", "samples/village"]
BACKENDS = ["gl", "vulkan", "cpu", "null"]

# What each folder may include, with all that those may. `device` is the headers directly in renderer/.
BELOW: dict[str, list[str]] = {
    "base": [],
    "device": ["base"],
    **{backend: ["device"] for backend in BACKENDS},
    "cpu": ["geometry"],
    "image": ["base"],
    "sheet": ["image"],
    "gpu": ["device"],
    "cache": ["image", "gpu"],
    "geometry": ["device"],
    "scene": ["cache", "sheet", "geometry"],
    "view": ["scene"],
    "text": ["scene"],
    "tiles": ["scene"],
    "platform": BACKENDS,
    "frame": ["view", "tiles", "platform"],
    "loader": ["image"],
    "world": ["frame", "text", "loader"],
    "formats": ["world"],
    "profile": ["frame", "text"],
    "embed": ["frame"],
    "window": ["frame"],
    "village": [],
    "cli": ["village"],
    "include": [],
}

# Everything else reaches a backend only through device.h.
KNOW_BACKENDS = ["platform", "embed", "window"]


def reach(part: str) -> set[str]:
    return {part}.union(*map(reach, BELOW[part]))


def allowed(part: str) -> set[str]:
    found = reach(part) | {"include"}
    return found if part in KNOW_BACKENDS + BACKENDS else found - set(BACKENDS)


def part_of(path: Path) -> str:
    if path.parts[0] == "include":
        return "include"
    return path.parts[1] if len(path.parts) > 2 else "device"


def included(root: Path, file: Path) -> Iterator[Path]:
    """The project's own headers that a file includes, from the root."""
    folders = [file.parent, *([root / "src/cli", root / "samples"] if root / "src/cli" in file.parents else [])]
    for name in re.findall(r'^\s*#\s*include\s+["<](.+?)[">]', file.read_text(encoding="utf-8"), re.MULTILINE):
        places = (folder / name for folder in [*folders, root / "src", root / "renderer"])
        yield from [place.resolve().relative_to(root) for place in places if place.is_file()][:1]


def cycles(uses: dict[Path, set[Path]]) -> Iterator[list[Path]]:
    """Cycles of modules, each of which includes the next, until no other is left without those."""
    while True:
        try:
            TopologicalSorter({module: sorted(used) for module, used in uses.items()}).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield cycle
            uses[cycle[-2]].remove(cycle[-1])


def faults(root: Path) -> Iterator[str]:
    uses: dict[Path, set[Path]] = {}  # A module is a source file and its header.
    for file in sorted(file for top in FOLDERS for file in (root / top).rglob("*.[ch]")):
        name = file.relative_to(root)
        part, module = part_of(name), name.with_suffix("")
        if part not in BELOW:
            yield f"{name}: its folder has no place in the order of includes"
            continue
        for header in included(root, file):
            uses.setdefault(module, set()).update({header.with_suffix("")} - {module})
            if part_of(header) not in allowed(part):
                yield f"{name}: {part} may not include {header}"
    for cycle in cycles(uses):
        yield "a cycle of includes: " + " -> ".join(map(str, cycle))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or None)
