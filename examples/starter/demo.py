"""Calls a scalar, an aggregate and a table function from the wheel."""

# The package exists only once its wheel is built and installed.
# mypy: disable-error-code="import-not-found"

import health_udfs as h
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.jars", h.JAR).getOrCreate()
people = spark.sql("""
    SELECT * FROM VALUES (1, 81.0, 1.8), (1, 64.0, 1.6), (2, 90.0, 1.5) AS t(id, weight, height)
""")

people.select("id", h.bmi("weight", "height").alias("bmi")).show()
people.groupBy("id").agg(h.weighted_mean("weight", "height").alias("mean")).show()
h.group_zscore(people.withColumnRenamed("weight", "value"), partition_by="id").show()
