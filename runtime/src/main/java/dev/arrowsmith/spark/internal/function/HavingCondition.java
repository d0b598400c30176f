package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.catalyst.NeverEvaluated;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.TempResolvedColumn;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/**
 * A {@code HAVING} condition that starts over if a {@link TentativeCall} in it changes its result
 * type. By then Spark has cast and rewritten the expressions around the call for the first type:
 * for an integer, {@code f(x) > 8.5} has become {@code f(x) > 8}.
 *
 * <p>Its details are the condition as it was before any such call was made.
 */
@SuppressWarnings("serial")
final class HavingCondition extends NeverEvaluated<Expression> {
  HavingCondition(Expression fresh, Expression condition) {
    super(fresh, List.of(condition));
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    Expression condition = children.get(0);
    if (Trees.contains(condition, e -> e instanceof TentativeCall call && call.brokePromise())) {
      return details;
    } else if (Trees.contains(condition, TentativeCall.class::isInstance)) {
      return new HavingCondition(withRejections(condition), condition);
    }
    return condition.resolved() ? condition : new HavingCondition(condition, condition);
  }

  /** The fresh condition, knowing each name that Spark has found not to mean an input column. */
  private Expression withRejections(Expression condition) {
    // Each mention of a name has a list of parts of its own, which Spark passes along.
    IdentityHashMap<Seq<String>, Expression> rejected = new IdentityHashMap<>();
    Trees.all(condition, TempResolvedColumn.class).stream()
        .filter(TempResolvedColumn::hasTried)
        .forEach(column -> rejected.put(column.nameParts(), column));
    return Trees.transformUp(
        details,
        e ->
            e instanceof TempResolvedColumn column
                ? rejected.getOrDefault(column.nameParts(), e)
                : e);
  }

  @Override
  public DataType dataType() {
    return child(0).dataType();
  }

  @Override
  public String sql() {
    return child(0).sql();
  }
}
