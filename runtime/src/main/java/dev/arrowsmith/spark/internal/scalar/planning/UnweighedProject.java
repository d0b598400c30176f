package dev.arrowsmith.spark.internal.scalar.planning;

import dev.arrowsmith.spark.internal.catalyst.JavaPlan;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import scala.collection.immutable.Seq;

/**
 * A projection that adds a join's key columns, or takes them away again, without changing Spark's
 * estimate of the size. That estimate chooses the strategy of this join and of those above it.
 */
@SuppressWarnings("serial")
public final class UnweighedProject extends JavaPlan {
  private final Seq<Attribute> output;
  // Not aliases, which the analyzer strips. It sees this node in each step of a recursive query.
  private final Seq<Expression> values;
  private final LogicalPlan child;

  /** Public, because Spark copies a plan through its constructor. */
  public UnweighedProject(Seq<Attribute> output, Seq<Expression> values, LogicalPlan child) {
    this.output = output;
    this.values = values;
    this.child = child;
  }

  static UnweighedProject of(Project project) {
    return new UnweighedProject(
        project.output(), Scala.seq(Trees.valuesOf(project)), project.child());
  }

  Project asProject() {
    List<NamedExpression> columns = new ArrayList<>();
    for (int i = 0; i < output.size(); i++) {
      Attribute column = output.apply(i);
      columns.add(
          child.outputSet().contains(column) ? column : Trees.aliasAs(values.apply(i), column));
    }
    return new Project(Scala.seq(columns), child);
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet().filter(column -> !child.outputSet().contains(column));
  }

  @Override
  public Statistics stats() {
    return child.stats();
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public List<Object> parts() {
    return List.of(output, values, child);
  }
}
