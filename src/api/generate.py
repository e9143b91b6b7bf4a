"""Writes every language's low layer from interface/. With --check, it only says which files are out of date."""

import argparse
import subprocess
import sys
from pathlib import Path

from interface import INTERFACE
from writers import c_header, cpp, csharp, manual, python, typescript
from writers.text import NOTICE

ROOT = Path(__file__).resolve().parents[2]
COMMENTS = {".py": "# {}\n", ".md": "<!-- {} -->\n\n"}


def finished(path: Path, text: str) -> str:
    text = COMMENTS.get(path.suffix, "// {}\n").format(NOTICE) + text.strip() + "\n"
    if path.suffix not in (".h", ".hpp", ".cpp"):
        return text
    command = ["clang-format", f"--assume-filename={path}"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check
    status = 0
    for writer in (c_header, cpp, typescript, python, csharp, manual):
        for name, text in writer.files(INTERFACE).items():
            path = ROOT / name
            wanted = finished(path, text).encode()
            if path.exists() and path.read_bytes() == wanted:
                continue
            if only_check:
                print(f"{name} is out of date: run ./dev api", file=sys.stderr)
                status = 1
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(wanted)
    return status


if __name__ == "__main__":
    sys.exit(main())
