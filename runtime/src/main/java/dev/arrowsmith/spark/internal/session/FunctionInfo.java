package dev.arrowsmith.spark.internal.session;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;

/** The text of {@code DESCRIBE FUNCTION}, worked out only when it is asked for. */
public final class FunctionInfo extends ExpressionInfo {
  private final DescribedFunction function;
  private final Supplier<List<?>> signatures;
  private final Supplier<String> details;

  /**
   * @param signatures what to print for each overload
   * @param details the lines that {@code EXTENDED} adds
   */
  public FunctionInfo(
      DescribedFunction function, Supplier<List<?>> signatures, Supplier<String> details) {
    super(function.source(), null, function.name(), null, "", "", "", "", "", "", "java_udf");
    this.function = function;
    this.signatures = signatures;
    this.details = details;
  }

  DescribedFunction function() {
    return function;
  }

  boolean isTable() {
    return function.kind().equals("table");
  }

  boolean isScalar() {
    return function.kind().equals("scalar");
  }

  @Override
  public String getUsage() {
    List<?> overloads = signatures.get();
    return IntStream.range(0, overloads.size())
        .mapToObj(
            i ->
                overloads.get(i)
                    + (function.docs().get(i).isEmpty() ? "" : " - " + function.docs().get(i)))
        .collect(joining("\n"));
  }

  @Override
  public String getExtended() {
    return "\n" + details.get().indent(4);
  }
}
