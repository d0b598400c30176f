package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.collection.immutable.Seq;

/** Expressions to compute in a projection below an operator, each once. */
final class ExtraColumns {
  private static final String PREFIX = "_arrowsmith";

  private final Map<Object, NamedExpression> columns = new LinkedHashMap<>();

  /** Whether {@code project} adds such columns to those of another projection with calls. */
  static boolean areAboveCalls(Project project) {
    return project.projectList().exists(column -> column.name().startsWith(PREFIX))
        && project.child() instanceof Project inner
        && inner.expressions().exists(Trees::mayHoldCalls);
  }

  /** The column that will hold {@code value}. */
  Attribute add(Expression value) {
    Object key =
        value.deterministic() ? List.of(value.canonicalized(), value.dataType()) : new Object();
    return columns
        .computeIfAbsent(key, k -> Trees.alias(value, PREFIX + columns.size()))
        .toAttribute();
  }

  /** Passes {@code column} through under its own identity. */
  NamedExpression keep(Attribute column) {
    columns.put(column.exprId(), column);
    return column;
  }

  Seq<NamedExpression> columns() {
    return Scala.seq(columns.values());
  }

  boolean isEmpty() {
    return columns.isEmpty();
  }

  /** Those columns of {@code input} that are still {@code needed}, and the added ones. */
  LogicalPlan above(LogicalPlan input, Predicate<Attribute> needed) {
    if (columns.isEmpty()) {
      return input;
    }
    List<NamedExpression> all =
        new ArrayList<>(Scala.list(input.output()).stream().filter(needed).toList());
    all.addAll(columns.values());
    return new Project(Scala.seq(all), input);
  }
}
