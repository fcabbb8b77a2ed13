"""Checks the public headers against the record of what programs may rely on, or adds what is new to that record.
Each function and type must also have a comment.

Usage: interface.py check|record INCLUDE_FOLDER RECORD
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

Node = dict[str, Any]


def run_clang(folder: Path, *options: str) -> str:
    source = "".join(f"#include <troupe/{header.name}>\n" for header in sorted(folder.glob("troupe/*.h")))
    command = ["clang", "-std=c11", "-I", str(folder), *options, "-x", "c", "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def given_value(node: Node) -> int | None:
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    return next((value for value in map(given_value, node.get("inner", [])) if value is not None), None)


def enumerators(node: Node) -> Iterator[str]:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        given = given_value(constant)
        value = value + 1 if given is None else given
        name = constant["name"]
        # A count grows with its enum, and so does the set of all its flags.
        if name.startswith("TRP_"):
            yield f"constant {name}" + ("" if name.endswith(("_COUNT", "_ALL")) else f" = {value}")


def declarations(node: Node) -> Iterator[str]:
    name = node.get("name", "")
    if node["kind"] == "EnumDecl":
        yield from enumerators(node)
    elif name.startswith("trp_") and node["kind"] == "RecordDecl":
        for place, field in enumerate(children(node, "FieldDecl")):
            yield f"field {name} {place:02} {field['name']}: {field['type']['qualType']}"
    elif name.startswith("trp_"):
        yield f"{'function' if node['kind'] == 'FunctionDecl' else 'type'} {name}: {node['type']['qualType']}"


def undocumented(tree: Node) -> set[str]:
    named = [node for node in tree["inner"] if node.get("name", "").startswith("trp_")]
    return {node["name"] for node in named} - {node["name"] for node in named if children(node, "FullComment")}


def interface(folder: Path, tree: Node) -> set[str]:
    macros = re.findall(r"^#define (TRP_\w+)", run_clang(folder, "-E", "-dM"), re.MULTILINE)
    return {
        *(line.replace("_Bool", "bool") for node in tree["inner"] for line in declarations(node)),
        *(f"macro {name}" for name in macros if not name.endswith("_H")),
        *(f"header {header.name}" for header in folder.glob("troupe/*.h")),
    }


def main(task: str, folder: Path, record: Path) -> str | None:
    tree = json.loads(run_clang(folder, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    present = interface(folder, tree)
    recorded = set(record.read_text(encoding="utf-8").splitlines())
    if task == "record":
        recorded |= present
        record.write_text("".join(f"{line}\n" for line in sorted(recorded)), encoding="utf-8")
    faults = [f"removed or changed: {line}" for line in sorted(recorded - present)]
    faults += [f"new, so run `./dev record`: {line}" for line in sorted(present - recorded)]
    faults += [f"has no comment: {name}" for name in sorted(undocumented(tree))]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
