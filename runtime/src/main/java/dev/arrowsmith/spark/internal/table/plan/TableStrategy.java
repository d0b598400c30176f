package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.table.TableCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;

/** Plans the calls of table functions. */
public final class TableStrategy extends SparkStrategy {

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof ArrowTableFunction node) {
      Seq<SparkPlan> children =
          Scala.seq(Scala.list(node.children()).stream().map(this::planLater).toList());
      return Scala.seqOf(
          new ArrowTableFunctionExec(node.spec, node.arguments, node.output(), children));
    } else if (plan instanceof Generate node
        && node.generator() instanceof TableGenerator generator) {
      return Scala.seqOf(onArguments(node, generator));
    }
    return Scala.seqOf();
  }

  /**
   * Arguments that need computing go in a projection, which is part of the generated code below.
   */
  private SparkPlan onArguments(Generate node, TableGenerator generator) {
    TableCall call = generator.call();
    List<Attribute> kept = Scala.list(node.requiredChildOutput());
    Seq<Attribute> produced = node.qualifiedGeneratorOutput();
    Expression condition = generator.condition(Scala.list(produced));
    List<Expression> arguments = new ArrayList<>(generator.arguments());
    int[] varying = call.details().signature().columnPositions(arguments.size()).toArray();
    // Spark drops the columns that nothing above reads, but the condition reads them beside the
    // output.
    List<Attribute> carried =
        Scala.list(node.child().output()).stream()
            .filter(c -> kept.contains(c) || condition.references().contains(c))
            .toList();
    LogicalPlan input = node.child();
    if (IntStream.of(varying).anyMatch(i -> !(arguments.get(i) instanceof Attribute))) {
      List<Expression> values =
          new ArrayList<>(IntStream.of(varying).mapToObj(arguments::get).toList());
      values.addAll(carried);
      InputProjection projection = InputProjection.of(values, input);
      input = projection.plan();
      for (int i = 0; i < varying.length; i++) {
        arguments.set(varying[i], input.output().apply((int) projection.ordinals().get(i)));
      }
    }
    SparkPlan plan =
        new ArrowLateralExec(
            call,
            node.outer(),
            Scala.seq(arguments),
            condition,
            Scala.seq(carried),
            produced,
            planLater(input));
    return carried.size() == kept.size() ? plan : new ProjectExec(Trees.named(node.output()), plan);
  }
}
