"""The ways by which jars reach Spark."""

import shutil
from pathlib import Path

import awkward_udfs as a
import health_udfs as h
import pytest
from builds import REPOSITORY, classic, library_jar, only
from pyspark.sql import SparkSession

IVY_SETTINGS = """
<ivysettings>
  <settings defaultResolver="builds"/>
  <resolvers><ibiblio name="builds" m2compatible="true" root="{}"/></resolvers>
</ivysettings>
"""


def value(spark: SparkSession, call: str) -> object:
    return spark.sql(f"SELECT {call} FROM range(2, 3)").collect()[0][0]


def test_register_on_a_live_session(tmp_path: Path) -> None:
    with classic({}) as spark:
        with pytest.raises(RuntimeError, match=r"no function bmi\. Call health_udfs\.register"):
            h.bmi("a", "b")
        with pytest.raises(RuntimeError, match="no function group_zscore"):
            h.group_zscore(spark.range(1), partition_by="id")
        spark.sql("CREATE TEMPORARY FUNCTION season(x INT) RETURN x")
        with pytest.raises(RuntimeError, match=r"not com\.acme\.Flavour"):
            a.season(1)

        h.register(spark)
        h.register(spark)
        points = spark.range(2, 4).selectExpr("1 AS id", "id AS value")
        assert points.select(h.bmi(8, "value")).collect()[0][0] == 2
        assert points.select(h.weighted_mean("value", 1)).collect()[0][0] == 2.5
        assert [row.value for row in h.group_zscore(points, partition_by="id").collect()] == [-1, 1]
        words = spark.range(1).selectExpr("'a b' AS text").lateralJoin(h.tokenize("text"))
        assert [row.word for row in words.collect()] == ["a", "b"]

        # Two modules that the shade plugin merged, with no resource transformer.
        other = spark.newSession()
        shaded = shutil.copy(library_jar("plain-shade"), tmp_path)
        other.sql(f"ADD JAR '{shaded}'")
        h.register(other)
        assert (value(other, "season(id)"), value(other, "fahrenheit(id * 50)")) == ("2 salt", 212)


def test_packages_and_two_builds_of_one_class(tmp_path: Path) -> None:
    ivy = tmp_path / "ivy.xml"
    ivy.write_text(IVY_SETTINGS.format(REPOSITORY.as_uri()))
    settings = {
        "spark.jars.packages": "com.acme:health-udfs:1.0.0",
        "spark.jars.ivySettings": str(ivy),
        "spark.jars.ivy": str(tmp_path / "cache"),
        # Spark's default, which classic PySpark turns off.
        "spark.sql.artifact.isolation.enabled": "true",
    }
    with classic(settings) as spark:
        assert value(spark, "bmi(8, id)") == 2
        sessions = {flavour: spark.newSession() for flavour in ("salt", "pepper")}
        for flavour, session in sessions.items():
            session._jsparkSession.addArtifact(library_jar(f"{flavour}-udfs").as_uri())
            h.register(session)
        for flavour, session in sessions.items():
            assert value(session, "season(id)") == f"2 {flavour}"

        # ADD JAR shares one class loader, where the first build hides the second.
        shared = spark.newSession()
        for flavour in sessions:
            jar = shutil.copy(library_jar(f"{flavour}-udfs"), tmp_path)
            shared.sql(f"ADD JAR '{jar}'")
        h.register(shared)
        with pytest.raises(Exception, match="would run another build of com/acme/Flavour"):
            value(shared, "season(id)")


def test_runtime_on_the_class_path_and_functions_in_jars_on_a_cluster() -> None:
    ours = [
        only(REPOSITORY, f"dev/arrowsmith/arrowsmith-{name}/*/*SNAPSHOT.jar")
        for name in ("runtime", "annotations")
    ]
    class_path = ":".join(map(str, ours))
    settings = {
        "spark.driver.extraClassPath": class_path,
        "spark.executor.extraClassPath": class_path,
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.jars": str(only(REPOSITORY, "com/acme/health-udfs/*/*-1.0.0.jar")),
    }
    with classic(settings, "local-cluster[1,1,1024]") as spark:
        for mode in ("fused", "kernel"):
            spark.conf.set("spark.arrowsmith.mode", mode)
            assert value(spark, "bmi(8, id)") == 2
        assert value(spark, "weighted_mean(id, 3)") == 2
        points = spark.range(2, 4).selectExpr("1 AS id", "id AS value")
        assert [row.value for row in h.group_zscore(points, partition_by="id").collect()] == [-1, 1]
