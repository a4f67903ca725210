"""Pin every dependency, in constraints.txt for pip and in pyproject.toml for `uv run`.

Arguments go to `uv pip compile`: `--upgrade` moves the pins forward.
"""

import json
import subprocess
import sys
from pathlib import Path

KEY = "constraint-dependencies = "
COMPILE = (
    "-m uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11"
    " --no-annotate --no-header --quiet --output-file constraints.txt"
)


def main() -> None:
    project = Path("pyproject.toml")
    original = project.read_text()
    head = original.partition(KEY)[0] + KEY
    project.write_text(head + "[]\n")  # or the old pins would forbid an upgrade
    if subprocess.call([sys.executable, *COMPILE.split(), *sys.argv[1:]]):
        project.write_text(original)
        sys.exit("The dependencies could not be resolved; the pins are unchanged.")
    pins = Path("constraints.txt").read_text().splitlines()
    listed = "".join(f"    {json.dumps(pin)},\n" for pin in pins)
    project.write_text(f"{head}[\n{listed}]\n")


if __name__ == "__main__":
    main()
