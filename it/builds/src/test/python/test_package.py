"""The wheels as Python packages."""

import base64
import csv
import hashlib
import inspect
import sys
import venv
import zipfile
from pathlib import Path

import awkward_udfs as a
import health_udfs as h
import pyspark
import pytest
from builds import BUILDS, CHECKOUT, PACKAGES, SITE, TARGET, only, run

STARTER_WHEEL = only(BUILDS, "starter/target/*.whl")
OURS = [CHECKOUT / "it/builds/src/test/python", CHECKOUT / "examples/starter/demo.py"]

# With --strict, an ignore that hides no error is itself an error.
USAGE = """
import health_udfs as h
from pyspark.sql import DataFrame

def use(df: DataFrame) -> DataFrame:
    df.select(h.bmi("weight", 1.8), h.mentions("note", "x"))
    h.bmi("weight")  # type: ignore[call-arg]
    h.mentions("note", 1)  # type: ignore[arg-type]
    h.group_zscore("points")  # type: ignore[arg-type]
    return h.group_zscore(df, partition_by=["id", df.other])
"""


def test_passes_ruff() -> None:
    run(sys.executable, "-m", "ruff", "check", "--no-cache", "--isolated", *PACKAGES, cwd=SITE)


def test_passes_strict_mypy_and_lets_it_find_wrong_calls() -> None:
    (SITE / "usage.py").write_text(USAGE)
    strict = ["--strict", "--config-file=", "--cache-dir", TARGET / "mypy"]
    run(sys.executable, "-m", "mypy", *strict, *PACKAGES, "usage.py", *OURS, cwd=SITE)


def test_record_lists_every_file_with_its_hash() -> None:
    with zipfile.ZipFile(STARTER_WHEEL) as wheel:
        lines = wheel.read("health_udfs-1.0.0.dist-info/RECORD").decode().splitlines()
        record = list(csv.reader(lines))
        assert [name for name, _, _ in record] == wheel.namelist()
        for name, digest, size in record[:-1]:
            content = wheel.read(name)
            expected = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            assert (digest, int(size)) == ("sha256=" + expected.decode(), len(content))


def test_holds_the_bundle() -> None:
    assert Path(h.JAR).read_bytes() == only(BUILDS, "starter/target/*-spark.jar").read_bytes()


def test_javadoc_is_the_docstring_whatever_it_holds() -> None:
    assert inspect.getdoc(h.bmi) == (
        "Body mass index.\n\nSQL: bmi(weight_kg DOUBLE, height_m DOUBLE) -> DOUBLE"
    )
    text = 'Ends a docstring """ and starts an escape C:\\new\\x, in "Zoë\'s" text %s"'
    assert str(inspect.getdoc(a.lambda__)).startswith(text)


@pytest.mark.slow
def test_runs_in_a_new_virtual_environment(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("SPARK_HOME")
    monkeypatch.delenv("PYSPARK_PYTHON")
    venv.create(tmp_path / "venv", with_pip=True)
    python = tmp_path / "venv/bin/python"
    run(python, "-m", "pip", "install", f"pyspark=={pyspark.__version__}", STARTER_WHEEL)
    assert "|  2|              40.0|" in run(python, BUILDS / "starter/demo.py", cwd=tmp_path)
