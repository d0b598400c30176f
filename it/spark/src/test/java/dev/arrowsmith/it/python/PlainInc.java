package dev.arrowsmith.it.python;

import org.apache.spark.sql.api.java.UDF1;

/** An ordinary UDF, by which the Python tests show that they can tell one. */
public final class PlainInc implements UDF1<Long, Long> {
  private static final long serialVersionUID = 1L;

  @Override
  public Long call(Long x) {
    return x + 1;
  }
}
