"""registerJavaFunction gives the function itself, whether or not the extension is loaded."""

import datetime

import pytest
from plans import calls_plain_udf, column, physical_plan
from pyspark.errors import AnalysisException
from pyspark.sql import Row
from pyspark.sql import functions as sf

EXAMPLES = "dev.arrowsmith.examples."
PROBES = "dev.arrowsmith.it.python.PythonProbesSpark$"
ITEMS = [Row(number=1, label="p"), None, Row(number=3, label=None), Row(number=4, label="s")]


def test_the_extension_is_loaded_only_from_the_class_path(spark, pytestconfig):
    assert spark.catalog.functionExists("safe_sqrt") != pytestconfig.getoption("--add-jar")


def test_a_plain_udf_stays_one(spark):
    spark.udf.registerJavaFunction("plain", "dev.arrowsmith.it.python.PlainInc")
    query = spark.sql("SELECT plain(id) FROM range(1)")
    assert calls_plain_udf(query)
    assert query.first()[0] == 1


@pytest.mark.parametrize("name", ["bmi", "body_mass"])
@pytest.mark.parametrize("return_type", [None, "double"])
def test_any_name_with_or_without_a_return_type(spark, view, name, return_type):
    spark.udf.registerJavaFunction(name, EXAMPLES + "HealthSpark$Bmi", return_type)
    view("SELECT * FROM VALUES (80, 2.0), (NULL, 2.0), (60, 0.0) AS t(kg, m)")
    for query in (
        spark.sql(f"SELECT {name}(kg, m) FROM t"),
        spark.table("t").select(sf.call_udf(name, "kg", "m")),
    ):
        assert column(query) == [20.0, None, None]
        assert query.dtypes[0][1] == "double"


def test_batches_and_constants(spark, view):
    spark.udf.registerJavaFunction("times", EXAMPLES + "NumbersSpark$MultiplyBatches")
    spark.udf.registerJavaFunction("fits", EXAMPLES + "TextSpark$MatchesPattern")
    view("SELECT * FROM VALUES (2, 'ab'), (3, 'ba'), (NULL, 'a') AS t(n, s)")
    query = spark.sql("SELECT times(n, 10) FROM t WHERE fits(s, 'a.*')")
    assert column(query) == [20, None]
    if "FileScan" in physical_plan(query):
        assert "ArrowKernel" in physical_plan(query)


@pytest.mark.parametrize("mode", ["auto", "kernel", "fused"])
def test_null_gives_null_without_a_call(spark, view, mode):
    spark.udf.registerJavaFunction("inc", PROBES + "Inc")
    spark.udf.registerJavaFunction("calls", PROBES + "Calls")
    view("SELECT * FROM VALUES (4L), (NULL) AS t(v)")
    spark.conf.set("spark.arrowsmith.mode", mode)
    try:
        # Over t, so that the counter is read where it is bumped: on the driver or in a task.
        spark.sql("SELECT calls() FROM t").collect()
        query = spark.sql("SELECT inc(v) FROM t")
        assert column(query) == [5, None]
        assert sum(column(spark.sql("SELECT calls() FROM t"))) == 1
        if "FileScan" in physical_plan(query) and mode != "auto":
            assert ("ArrowKernel" in physical_plan(query)) == (mode == "kernel")
    finally:
        spark.conf.unset("spark.arrowsmith.mode")


def test_null_records_stay_in_place(spark, view):
    spark.udf.registerJavaFunction("item", PROBES + "Item")
    spark.udf.registerJavaFunction("items", PROBES + "Items")
    view("SELECT * FROM VALUES (1), (2), (3), (4) AS t(v)")
    assert column(spark.sql("SELECT item(v) FROM t")) == ITEMS
    assert column(spark.sql("SELECT items(v) FROM t WHERE v = 4")) == [ITEMS]


def test_arguments_get_implicit_casts(spark, view):
    spark.udf.registerJavaFunction("half", PROBES + "Half")
    view("SELECT * FROM VALUES (3.0, 3, 3L) AS t(a, b, c)")
    assert column(spark.sql("SELECT array(half(a), half(b), half(c)) FROM t")) == [[1.5] * 3]


def test_dates_and_collections(spark, view):
    spark.udf.registerJavaFunction("tomorrow", PROBES + "NextDay")
    spark.udf.registerJavaFunction("pieces", EXAMPLES + "TextSpark$SplitClean", "array<string>")
    spark.udf.registerJavaFunction("look_up", EXAMPLES + "TextSpark$LookupValue")
    view("SELECT * FROM VALUES (DATE '1582-10-09', 'A, b', map('k', 'v')) AS t(d, s, m)")
    assert column(spark.sql("SELECT tomorrow(d) FROM t")) == [datetime.date(1582, 10, 10)]
    assert column(spark.sql("SELECT pieces(s) FROM t")) == [["a", "b"]]
    assert column(spark.sql("SELECT look_up(m, 'k') FROM t")) == ["v"]


def test_a_wrong_return_type_is_refused_and_none_is_inferred(spark, view):
    view("SELECT * FROM VALUES (4L) AS t(v)")
    spark.udf.registerJavaFunction("inc", PROBES + "Inc", "double")
    with pytest.raises(AnalysisException, match=r"registered as returning DOUBLE.*BIGINT"):
        spark.sql("SELECT inc(v) FROM t")
    spark.udf.registerJavaFunction("inc", PROBES + "Inc")
    query = spark.sql("SELECT inc(v) FROM t")
    assert column(query) == [5]
    assert query.dtypes[0][1] == "bigint"


@pytest.mark.parametrize("arguments", ["1, 2", "1.9"])
def test_wrong_arguments_show_the_signature(spark, arguments):
    spark.udf.registerJavaFunction("inc", PROBES + "Inc")
    with pytest.raises(AnalysisException, match=r"inc\(x BIGINT\)"):
        spark.sql(f"SELECT inc({arguments})")


def test_each_row_gets_its_own_random_value(spark):
    spark.udf.registerJavaFunction("token", PROBES + "Token")
    assert len(set(column(spark.sql("SELECT token() FROM range(50)")))) == 50


def test_the_fields_of_a_random_record_come_from_one_call(spark, view):
    spark.udf.registerJavaFunction("twins", PROBES + "Twins")
    view("SELECT id FROM range(200)")
    drawn = spark.sql("SELECT twins(id) AS r FROM t").where("r.first > 0.5")
    rows = drawn.select("r.first", "r.second").collect()
    assert rows
    assert all(first == second > 0.5 for first, second in rows)


def test_a_failure_names_the_function_and_keeps_the_cause(spark, view):
    spark.udf.registerJavaFunction("product_of", EXAMPLES + "NumbersSpark$Dot")
    view("SELECT * FROM VALUES (array(1d), array(1d, 2d)) AS t(a, b)")
    with pytest.raises(Exception, match=r"(?s)Numbers\.dot.*differ in length"):
        spark.sql("SELECT product_of(a, b) FROM t").collect()


def test_in_a_session_that_is_not_the_active_one(spark, jars, pytestconfig):
    other = spark.newSession()
    if pytestconfig.getoption("--add-jar"):
        for jar in jars:
            other.sql(f'ADD JAR "{jar.as_uri()}"')
    other.udf.registerJavaFunction("half", PROBES + "Half")
    assert column(other.sql("SELECT half(3)")) == [1.5]
