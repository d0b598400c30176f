package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.NeverEvaluated;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;

/**
 * A scalar call on a column that Spark may yet exchange for another. In {@code HAVING}, a name
 * first means a column of the aggregation's input, and once the whole condition is resolved, it may
 * turn out to mean an alias of another type. So this keeps the arguments as they were written, and
 * becomes the real call when they are final.
 */
@SuppressWarnings("serial")
public final class TentativeCall extends NeverEvaluated<CallBuilder> {
  /** The type for which Spark has resolved the expressions around the call. */
  private final DataType promised;

  private TentativeCall(CallBuilder builder, List<Expression> arguments, DataType promised) {
    super(builder, arguments);
    this.promised = promised;
  }

  /** The real call, unless its arguments are tentative. */
  public static Expression of(CallBuilder builder, List<Expression> arguments) {
    Optional<DataType> standIn = builder.anyResultType();
    if (standIn.isEmpty() || arguments.stream().noneMatch(TentativeCall::hasTentativeColumn)) {
      return builder.build(arguments);
    }
    DataType type = trial(builder, arguments).map(Expression::dataType).orElse(standIn.get());
    return new TentativeCall(builder, arguments, type);
  }

  static boolean hasTentativeColumn(Expression value) {
    return value.containsPattern(TreePattern.TEMP_RESOLVED_COLUMN());
  }

  private static Optional<Expression> trial(CallBuilder builder, List<Expression> arguments) {
    try {
      return Optional.of(builder.build(arguments));
    } catch (Exception mayFitLater) {
      return Optional.empty();
    }
  }

  private Optional<Expression> trial() {
    return trial(details, Trees.children(this));
  }

  /** Whether the arguments are final, and have chosen an overload with another result type. */
  boolean brokePromise() {
    return areFinal(Trees.children(this));
  }

  private static boolean areFinal(List<Expression> arguments) {
    return arguments.stream().allMatch(a -> !hasTentativeColumn(a) && PendingCall.isReady(a));
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    if (areFinal(children)) {
      Expression call = details.build(children);
      if (call.dataType().equals(promised)) {
        return call;
      }
    }
    return new TentativeCall(details, children, promised);
  }

  @Override
  public TypeCheckResult checkInputDataTypes() {
    return brokePromise()
        ? BoundTypes.changed(details.name(), Trees.children(this))
        : TypeCheckResult.TypeCheckSuccess$.MODULE$;
  }

  /** Lets Spark match the call with a grouping expression. */
  @Override
  public Expression canonicalized() {
    return trial().map(Expression::canonicalized).orElse(this);
  }

  @Override
  public boolean deterministic() {
    return trial().map(Expression::deterministic).orElse(true);
  }

  @Override
  public DataType dataType() {
    return promised;
  }

  @Override
  public String prettyName() {
    return details.name();
  }
}
