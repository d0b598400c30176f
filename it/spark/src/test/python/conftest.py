"""Fixtures of the tests that dev.arrowsmith.it.support.PySpark runs."""

import os
from pathlib import Path

import pytest
from pyspark.sql import SparkSession


def pytest_addoption(parser):
    parser.addoption(
        "--add-jar",
        action="store_true",
        help="Add the jars to the running session, so that Spark does not load the extension.",
    )


@pytest.fixture(scope="session")
def jars():
    return [Path(jar) for jar in os.environ["ARROWSMITH_JARS"].split(",")]


@pytest.fixture(scope="session")
def spark(pytestconfig, jars):
    builder = (
        SparkSession.builder.master("local[2]")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.shuffle.partitions", "3")
        .config("spark.sql.codegen.fallback", "false")
        .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    )
    if not pytestconfig.getoption("--add-jar"):
        builder = builder.config("spark.jars", ",".join(jar.as_uri() for jar in jars))
    session = builder.getOrCreate()
    if pytestconfig.getoption("--add-jar"):
        for jar in jars:
            session.sql(f'ADD JAR "{jar.as_uri()}"')
    yield session
    session.stop()


@pytest.fixture(params=["values", "parquet"])
def view(request, spark, tmp_path):
    """Defines the view t by a query: once as it is, and once stored as Parquet."""

    def define(query):
        rows = spark.sql(query)
        if request.param == "parquet":
            folder = str(tmp_path / "t")
            rows.coalesce(1).write.parquet(folder)
            rows = spark.read.parquet(folder)
        rows.createOrReplaceTempView("t")

    return define
