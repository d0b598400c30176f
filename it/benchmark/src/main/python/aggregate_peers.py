"""Python's ways to do the work of AggregateWorkloads."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql.functions import arrow_udf
from pyspark.sql.types import DoubleType, LongType


def _weighted_mean(v: pa.Array, w: pa.Array) -> float:
    return float(pc.sum(pc.multiply(v, w)).as_py() / pc.sum(w).as_py())


def _distinct_words(words: pa.Array) -> int:
    return int(pc.count_distinct(words).as_py())


def _median(v: pa.Array) -> float:
    return float(np.median(v.to_numpy()))


weighted_mean = arrow_udf(_weighted_mean, DoubleType())
distinct_words = arrow_udf(_distinct_words, LongType())
median = arrow_udf(_median, DoubleType())
