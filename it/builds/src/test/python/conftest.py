"""Installs the wheels with pip, before any test imports them."""

import shutil
import sys

from builds import BUILDS, PACKAGES, SITE, only, run


def pytest_sessionstart() -> None:
    shutil.rmtree(SITE, ignore_errors=True)
    wheels = [only(BUILDS, f"**/target/{package}-*.whl") for package in PACKAGES]
    run(sys.executable, "-m", "pip", "install", "--no-index", "--target", SITE, *wheels)
    sys.path.insert(0, str(SITE))
