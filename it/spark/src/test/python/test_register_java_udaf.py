"""Aggregates in PySpark, through registerJavaUDAF."""

import pytest
from plans import physical_plan
from pyspark.errors import AnalysisException
from pyspark.sql import Window
from pyspark.sql import functions as sf

EXAMPLES = "dev.arrowsmith.examples."
ROWS = """SELECT * FROM VALUES ('a', 100, 1), ('a', 200, 3), ('a', NULL, 4), ('b', 50, 2),
    ('c', NULL, NULL) AS t(k, v, w)"""


@pytest.fixture(scope="module", autouse=True)
def functions(spark):
    spark.udf.registerJavaUDAF("wmean", EXAMPLES + "WeightedMeanSpark$WeightedMean")
    spark.udf.registerJavaUDAF("ends", EXAMPLES + "MinMaxSpark$MinMax")
    spark.udf.registerJavaUDAF("batch_mean", EXAMPLES + "MeanOfSpark$MeanOf")
    spark.udf.registerJavaUDAF("middle", EXAMPLES + "MediansSpark$MidValue")


def test_primitive_state_runs_in_generated_code(spark, view):
    view(ROWS)
    means = spark.sql("SELECT k, wmean(w => w, value => v) FROM t GROUP BY k")
    assert dict(means.collect()) == {"a": 175.0, "b": 50.0, "c": None}
    plan = physical_plan(means)
    assert ") HashAggregate(keys=[k" in plan
    assert "ObjectHashAggregate" not in plan


def test_every_form_works_beside_built_ins(spark, view):
    view(ROWS)
    row = spark.sql(
        "SELECT ends(v), batch_mean(w) FILTER (WHERE k = 'a'), middle(DISTINCT v), count(*) FROM t"
    ).head()
    assert tuple(row) == ((50.0, 200.0), 8 / 3, 100.0, 5)


def test_running_window(spark):
    running = sf.call_function("wmean", sf.col("id"), sf.lit(1)).over(Window.orderBy("id"))
    assert [row[0] for row in spark.range(3).select(running).collect()] == [0.0, 0.5, 1.0]


def test_wrong_arguments_show_the_signature(spark):
    with pytest.raises(AnalysisException, match=r"weighted_mean\(value DOUBLE, w DOUBLE\)"):
        spark.sql("SELECT wmean(1)")
