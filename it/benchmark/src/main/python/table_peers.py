"""Python's ways to do the work of TableWorkloads."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import arrow_udtf, udtf

ALERTS = "sensor_id string, temp_f double, status string"
PEOPLE = "id bigint, age bigint"


class Tokenize:
    def eval(self, text: str) -> Iterator[tuple[str, int]]:
        for word in text.split():
            yield word, len(word)


def alerts(readings: pa.RecordBatch) -> pa.RecordBatch:
    hot = readings.filter(pc.greater(readings["temp_c"], 28.0))
    celsius = hot["temp_c"]
    return pa.record_batch(
        {
            "sensor_id": hot["sensor_id"],
            "temp_f": pc.add(pc.multiply(celsius, 1.8), 32.0),
            "status": pc.if_else(pc.greater(celsius, 35.0), "CRITICAL", "WARNING"),
        }
    )


def with_id_one(people: pa.RecordBatch) -> pa.RecordBatch:
    return people.filter(pc.equal(people["id"], 1))


class HotReadings:
    def eval(self, readings: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
        yield alerts(readings)


class KeepIdOne:
    def eval(self, people: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
        yield with_id_one(people)


tokenize = udtf(Tokenize, returnType="word string, length int")
hot_readings = arrow_udtf(HotReadings, returnType=ALERTS)
keep_id_one = arrow_udtf(KeepIdOne, returnType=PEOPLE)


def hot_readings_mapped(spark: SparkSession) -> DataFrame:
    def each(batches: Iterable[pa.RecordBatch]) -> Iterable[pa.RecordBatch]:
        return map(alerts, batches)

    hot = spark.table("sensors").mapInArrow(each, ALERTS)
    return hot.selectExpr(
        "sum(octet_length(sensor_id))", "sum(temp_f)", "sum(octet_length(status))"
    )


def keep_id_one_mapped(spark: SparkSession) -> DataFrame:
    def each(batches: Iterable[pa.RecordBatch]) -> Iterable[pa.RecordBatch]:
        return map(with_id_one, batches)

    return spark.table("people").mapInArrow(each, PEOPLE).selectExpr("sum(id)", "sum(age)")


def group_zscore(spark: SparkSession) -> DataFrame:
    def zscore(group: pa.Table) -> pa.Table:
        v = group["v"]
        deviation = pc.stddev(v, ddof=1)
        if not deviation.as_py():
            return group.set_column(1, "v", pa.nulls(len(v), pa.float64()))
        return group.set_column(1, "v", pc.divide(pc.subtract(v, pc.mean(v)), deviation))

    scores = spark.table("points").groupBy("id").applyInArrow(zscore, "id bigint, v double")
    return scores.selectExpr("sum(id)", "sum(abs(v))")


def side_counts(spark: SparkSession) -> DataFrame:
    def count(left: pa.Table, right: pa.Table) -> pa.Table:
        return pa.table({"left": [left.num_rows], "right": [right.num_rows]})

    both = spark.table("a").groupBy("id").cogroup(spark.table("b").groupBy("id"))
    counts = both.applyInArrow(count, "`left` bigint, `right` bigint")
    return counts.selectExpr("sum(`left` * `right`)", "count(*)")
