package dev.arrowsmith.spark.spi;

import dev.arrowsmith.spark.internal.session.SqlFunction;
import java.util.List;
import org.apache.spark.sql.Column;

/** What the aggregate methods of generated {@code XSpark} classes call. */
public final class AggregateGlue {
  private AggregateGlue() {}

  /** A call of one of {@code overloads}, chosen at analysis. */
  public static Column call(List<Class<? extends AggregateEntry>> overloads, Column... arguments) {
    return SqlFunction.of(overloads).column(false, arguments);
  }
}
