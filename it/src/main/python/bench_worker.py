"""Runs the benchmark's Python peers in PySpark: a request per line, and a reply to each."""

import importlib
import json
import sys
import time
import traceback
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.udtf import UserDefinedTableFunction

REPLY_MARK = "reply "
WARM_UP_ROWS = 200_000


def define_views(spark: SparkSession, request: dict[str, Any]) -> None:
    for view in request["views"]:
        rows = spark.read.format(view["format"]).option("header", "true").load(view["path"])
        # Python has nothing to compile, so a few rows are enough to start its workers.
        if request["action"] == "WARM_UP":
            rows = rows.limit(WARM_UP_ROWS)
        rows.createOrReplaceTempView(view["name"])


def run(spark: SparkSession, request: dict[str, Any]) -> dict[str, Any]:
    define_views(spark, request)
    for key, value in request["settings"].items():
        spark.conf.set(key, value)
    module, name = request["peer"].rsplit(".", 1)
    peer = getattr(importlib.import_module(module), name)
    sql = request["sql"]
    if isinstance(peer, UserDefinedTableFunction):
        spark.udtf.register("f", peer)
    elif sql:
        spark.udf.register("f", peer)

    start = time.perf_counter_ns()
    query: DataFrame = spark.sql(sql) if sql else peer(spark)
    rows = query.collect()
    nanos = time.perf_counter_ns() - start

    for key in request["settings"]:
        spark.conf.unset(key)
    return {
        "nanos": nanos,
        "rows": [["null" if value is None else str(value) for value in row] for row in rows],
        "plan": query._jdf.queryExecution().executedPlan().toString(),
    }


def main() -> None:
    spark = SparkSession.builder.getOrCreate()
    for line in sys.stdin:
        try:
            reply = run(spark, json.loads(line))
        except Exception:
            reply = {"nanos": 0, "rows": [], "plan": "", "error": traceback.format_exc()}
        print(REPLY_MARK + json.dumps(reply), flush=True)
    spark.stop()


if __name__ == "__main__":
    main()
