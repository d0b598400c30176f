"""Where the Maven builds left their results, and how to start Spark on them."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import pyspark
from pyspark import SparkContext
from pyspark.sql import SparkSession

CHECKOUT = Path(__file__).resolve().parents[5]
TARGET = CHECKOUT / "it/builds/target"
BUILDS = TARGET / "builds with spaces"
REPOSITORY = TARGET / "repository"
SITE = TARGET / "site packages"
PACKAGES = ["health_udfs", "awkward_udfs", "my_udfs"]
SPARK_HOME = Path(pyspark.__file__).parent
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.warehouse.dir": str(TARGET / "warehouse"),
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
}

os.environ.update(
    SPARK_HOME=str(SPARK_HOME),
    SPARK_LOCAL_IP="127.0.0.1",
    SPARK_SCALA_VERSION="2.13",
    PYSPARK_PYTHON=sys.executable,
)


def only(folder: Path, pattern: str) -> Path:
    (found,) = folder.glob(pattern)
    return found


def library_jar(module: str) -> Path:
    return BUILDS / "libraries" / module / "target" / f"{module}-1.0-SNAPSHOT.jar"


def run(*command: object, cwd: Path = TARGET) -> str:
    """Returns what a command printed, and fails with that if the command does."""
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextlib.contextmanager
def classic(settings: dict[str, str], master: str = "local[2]") -> Iterator[SparkSession]:
    """A session in a JVM of its own, since a JVM keeps the jars that it began with."""
    spark = SparkSession.builder.master(master).config(map={**SETTINGS, **settings}).getOrCreate()
    try:
        yield spark
    finally:
        spark.stop()
        gateway = SparkContext._gateway
        assert gateway is not None
        gateway.shutdown()
        gateway.proc.stdin.close()
        gateway.proc.wait()
        SparkContext._gateway = SparkContext._jvm = None


@contextlib.contextmanager
def connect(jars: str) -> Iterator[SparkSession]:
    """A client of a new Spark Connect server on the loopback address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        **SETTINGS,
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(port),
    }
    command = [str(SPARK_HOME / "bin/spark-submit"), "--master", "local[2]", "--jars", jars]
    command += [f"--conf={key}={value}" for key, value in settings.items()]
    command += [
        "--class",
        "org.apache.spark.sql.connect.service.SparkConnectServer",
        "spark-internal",
    ]
    log = TARGET / "connect.log"
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as server:
        try:
            deadline = time.monotonic() + 180
            while "Spark Connect server started" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            # PySpark records its mode in the environment, where a later session would find it.
            with mock.patch.dict(os.environ):
                spark = SparkSession.builder.remote(f"sc://127.0.0.1:{port}").getOrCreate()
                try:
                    yield spark
                finally:
                    spark.stop()
        finally:
            server.terminate()
