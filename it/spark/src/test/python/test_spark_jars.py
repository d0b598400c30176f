"""With the jars in spark.jars, every function is there with no further step."""

import pytest
from plans import column, physical_plan
from pyspark.errors import AnalysisException
from pyspark.sql import functions as sf


@pytest.mark.parametrize("mode", ["auto", "kernel", "fused"])
def test_sql_and_dataframe_api(spark, tmp_path, mode):
    people = "SELECT * FROM VALUES (80d, 2d), (NULL, 2d), (60d, 0d) AS t(kg, m)"
    spark.sql(people).coalesce(1).write.parquet(str(tmp_path / "t"))
    rows = spark.read.parquet(str(tmp_path / "t"))
    spark.conf.set("spark.arrowsmith.mode", mode)
    try:
        for query in (
            spark.sql("SELECT bmi(kg, m) FROM {rows}", rows=rows),
            rows.select(sf.call_function("bmi", "kg", "m")),
        ):
            assert column(query) == [20.0, None, None]
            assert query.columns == ["bmi(kg, m)"]
            if mode != "auto":
                assert ("ArrowKernel" in physical_plan(query)) == (mode == "kernel")
    finally:
        spark.conf.unset("spark.arrowsmith.mode")


def test_batch_function(spark, view):
    view("SELECT * FROM VALUES (2L, 3L), (NULL, 1L) AS t(a, b)")
    assert column(spark.sql("SELECT multiply_batches(a, b) FROM t")) == [6, None]


def test_beside_a_python_udf(spark, view):
    view("SELECT * FROM VALUES ('ada lovelace') AS t(name)")
    swap_case = sf.udf(lambda text: text.swapcase(), "string")
    titled = sf.call_function("title_case", "name")
    query = spark.table("t").select(sf.call_function("normalize_name", swap_case(titled)))
    assert column(query) == ["ADA LOVELACE"]


def test_describe_function_shows_the_javadoc(spark):
    lines = [row[0] for row in spark.sql("DESCRIBE FUNCTION bmi").collect()]
    assert "Body mass index" in "\n".join(lines)


def test_each_row_gets_its_own_random_value(spark):
    assert len(set(column(spark.sql("SELECT probe_token() FROM range(50)")))) == 50


def test_wrong_arguments_show_the_signature(spark):
    with pytest.raises(AnalysisException, match=r"bmi\(kg DOUBLE, m DOUBLE\)"):
        spark.sql("SELECT bmi(1)")
