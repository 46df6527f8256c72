"""Print pip constraints that hold each dependency at the lowest version the project declares."""

import re
import tomllib
from itertools import chain
from pathlib import Path

LOWER_BOUND = re.compile(r"(?P<name>[\w.-]+)(\[\w+\])?>=(?P<version>[\d.]+)")


def main() -> None:
    declared = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    requirements = chain(
        declared["build-system"]["requires"],
        declared["project"]["dependencies"],
        declared["project"]["optional-dependencies"]["postgres"],
    )
    for requirement in requirements:
        bound = LOWER_BOUND.match(requirement)
        if not bound:
            raise SystemExit(f"{requirement} has no lower bound in pyproject.toml")
        print(f"{bound['name']}=={bound['version']}")


if __name__ == "__main__":
    main()
