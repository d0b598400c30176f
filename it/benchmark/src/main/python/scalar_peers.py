"""Python's ways to do the work of the scalar and batch workloads."""

import operator
import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql.functions import arrow_udf, pandas_udf, udf

EMAIL = re.compile(r"[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}")
INN_WEIGHTS = [3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8]


@udf(returnType="long")
def multiply_row(a: int, b: int) -> int:
    return a * b


@pandas_udf("long")
def multiply_pandas(a: pd.Series, b: pd.Series) -> pd.Series:
    return a * b


@arrow_udf("long")
def multiply_arrow(a: pa.Array, b: pa.Array) -> pa.Array:
    return pc.multiply(a, b)


def polynomial(x: Any) -> Any:
    return (((2.5 * x - 1.5) * x + 3.25) * x - 0.75) * x + 7


@udf(returnType="double")
def polynomial_row(x: float) -> float:
    return float(polynomial(x))


@pandas_udf("double")
def polynomial_pandas(x: pd.Series) -> pd.Series:
    return polynomial(x)


@arrow_udf("double")
def polynomial_arrow(x: pa.Array) -> pa.Array:
    return pa.array(polynomial(x.to_numpy()))


@udf(returnType="double")
def dot_row(a: list[float], b: list[float]) -> float:
    return float(sum(map(operator.mul, a, b)))


@pandas_udf("double")
def dot_pandas(a: pd.Series, b: pd.Series) -> pd.Series:
    products = np.concatenate(a.to_numpy()) * np.concatenate(b.to_numpy())
    return pd.Series(products.reshape(len(a), -1).sum(axis=1))


@arrow_udf("double")
def dot_arrow(a: pa.Array, b: pa.Array) -> pa.Array:
    products = a.flatten().to_numpy() * b.flatten().to_numpy()
    return pa.array(np.add.reduceat(products, a.offsets.to_numpy()[:-1] - a.offsets[0].as_py()))


def is_check_digit(digits: list[int], position: int) -> bool:
    total: int = sum(map(operator.mul, digits, INN_WEIGHTS[-position:]))
    return total % 11 % 10 == digits[position]


@udf(returnType="boolean")
def validate_inn_row(inn: str) -> bool:
    if len(inn) not in (10, 12) or not (inn.isascii() and inn.isdigit()):
        return False
    digits = [byte - 48 for byte in inn.encode()]
    if len(digits) == 10:
        return is_check_digit(digits, 9)
    return is_check_digit(digits, 10) and is_check_digit(digits, 11)


def validate_inns(inns: pa.Array) -> pa.Array:
    """Checks all numbers of one length at once, as a matrix of digits."""
    valid = np.zeros(len(inns), dtype=bool)
    for length, positions in ((10, [9]), (12, [10, 11])):
        chosen = pc.and_(pc.equal(pc.binary_length(inns), length), pc.ascii_is_decimal(inns))
        text = inns.filter(chosen)
        digits = np.frombuffer(text.buffers()[2], np.uint8, len(text) * length) - 48
        matrix = digits.reshape(-1, length)
        checks = [matrix[:, :at] @ INN_WEIGHTS[-at:] % 11 % 10 == matrix[:, at] for at in positions]
        valid[chosen.to_numpy(zero_copy_only=False)] = np.all(checks, axis=0)
    return pa.array(valid)


@pandas_udf("boolean")
def validate_inn_pandas(inn: pd.Series) -> pd.Series:
    return validate_inns(pa.array(inn)).to_pandas()


@arrow_udf("boolean")
def validate_inn_arrow(inn: pa.Array) -> pa.Array:
    return validate_inns(inn)


@udf(returnType="boolean")
def is_email_row(s: str) -> bool:
    return EMAIL.fullmatch(s) is not None


@pandas_udf("boolean")
def is_email_pandas(s: pd.Series) -> pd.Series:
    return s.str.fullmatch(EMAIL)


@arrow_udf("boolean")
def is_email_arrow(s: pa.Array) -> pa.Array:
    return pc.match_substring_regex(s, f"^{EMAIL.pattern}$")


@udf(returnType="string")
def title_case_row(s: str) -> str:
    return s.strip().title()


@pandas_udf("string")
def title_case_pandas(s: pd.Series) -> pd.Series:
    return s.str.strip().str.title()


@arrow_udf("string")
def title_case_arrow(s: pa.Array) -> pa.Array:
    return pc.utf8_title(pc.utf8_trim_whitespace(s))
