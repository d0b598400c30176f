"""Links a JDK 25 to a fixed path. Usage: link_jdk25.py HOME|search LINK"""

import os
import re
import sys
from pathlib import Path

USUAL_PLACES = [
    (Path("/usr/lib/jvm"), "*"),
    (Path("/Library/Java/JavaVirtualMachines"), "*/Contents/Home"),
    (Path.home(), ".sdkman/candidates/java/*"),
    (Path.home(), ".jdks/*"),
]


def is_jdk25(home: Path) -> bool:
    release = home / "release"
    return release.is_file() and bool(re.search(r'JAVA_VERSION="25\b', release.read_text()))


def main(given: str, link: Path) -> None:
    chosen = os.environ.get("JAVA25_HOME") if given == "search" else given
    usual = [home for folder, pattern in USUAL_PLACES for home in sorted(folder.glob(pattern))]
    found = next(filter(is_jdk25, [Path(chosen)] if chosen else usual), None)
    if found is None:
        sys.exit("Found no JDK 25. Name one with -Djdk25.home=PATH or JAVA25_HOME.")
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(found.resolve())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
