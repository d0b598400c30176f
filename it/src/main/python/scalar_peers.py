"""Python's ways to do the work of the scalar and batch workloads."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql.functions import arrow_udf, pandas_udf, udf


@udf("long")
def multiply_row(a: int, b: int) -> int:
    return a * b


@pandas_udf("long")
def multiply_pandas(a: pd.Series, b: pd.Series) -> pd.Series:
    return a * b


@arrow_udf("long")
def multiply_arrow(a: pa.Array, b: pa.Array) -> pa.Array:
    return pc.multiply(a, b)
