package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.host.SparkNodes;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import dev.arrowsmith.spark.internal.table.TableLayout;
import dev.arrowsmith.spark.internal.table.run.TableTask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.AllTuples$;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioningLike;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.PartitioningCollection;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.catalyst.plans.physical.UnspecifiedDistribution$;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/**
 * Calls a table function on the groups of one or two children. It only states how they must be
 * partitioned and sorted, so Spark adds no shuffle or sort that they do not need.
 */
@SuppressWarnings("serial")
public final class ArrowTableFunctionExec extends TableExec {
  private final GroupSpec spec;
  private final Seq<Expression> arguments;
  private final Seq<Attribute> output;
  private final Seq<SparkPlan> children;

  public ArrowTableFunctionExec(
      GroupSpec spec, Seq<Expression> arguments, Seq<Attribute> output, Seq<SparkPlan> children) {
    this.spec = spec;
    this.arguments = arguments;
    this.output = output;
    this.children = children;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    TableTask task =
        new TableTask(
            spec.call(),
            Scala.list(arguments),
            perChild(this::input),
            spec.key(),
            new TableTask.Join(carried(), null, false),
            Settings.batchLimits(conf()),
            tableMetrics());
    // Groups are told apart, and measured, as binary rows.
    boolean needsRows =
        !layout(0).keys().isEmpty()
            || spec.call().signature().tables().get(0).form().holdsWholeGroup();
    return execute(task, children.size() == 1 && !needsRows);
  }

  /** The columns of the output that come before the function's own. */
  private List<Expression> carried() {
    return Scala.list(output).stream()
        .limit(output.size() - spec.call().output().size())
        .map(column -> Trees.bind(column, children.head().output()))
        .toList();
  }

  private TableTask.Input input(int child) {
    TableLayout layout = layout(child);
    return new TableTask.Input(
        layout.type(), bound(child, layout.columns()), bound(child, layout.keys()));
  }

  @Override
  public Seq<Distribution> requiredChildDistribution() {
    return Scala.seq(perChild(this::distribution));
  }

  private Distribution distribution(int child) {
    if (layout(child).single()) {
      return AllTuples$.MODULE$;
    }
    return layout(child).keys().isEmpty()
        ? UnspecifiedDistribution$.MODULE$
        : SparkNodes.clusteredBy(columns(child, layout(child).keys()), spec.call().name());
  }

  @Override
  public Seq<Seq<SortOrder>> requiredChildOrdering() {
    return Scala.seq(perChild(child -> Scala.<SortOrder>seq(ordering(child))));
  }

  private List<SortOrder> ordering(int child) {
    List<SortOrder> order = new ArrayList<>();
    columns(child, layout(child).keys()).forEach(key -> order.add(TableLayout.ascending(key)));
    for (SortOrder item : layout(child).order()) {
      int ordinal = ((BoundReference) item.child()).ordinal();
      if (!layout(child).keys().contains(ordinal)) {
        order.add(TableLayout.like(item, column(child, ordinal)));
      }
    }
    return order;
  }

  private TableLayout layout(int child) {
    return spec.layouts().get(child);
  }

  private Expression column(int child, int ordinal) {
    return children.apply(child).output().apply(ordinal);
  }

  private List<Expression> columns(int child, List<Integer> ordinals) {
    return ordinals.stream().map(ordinal -> column(child, ordinal)).toList();
  }

  private List<BoundReference> bound(int child, List<Integer> ordinals) {
    return columns(child, ordinals).stream()
        .map(column -> (BoundReference) Trees.bind(column, children.apply(child).output()))
        .toList();
  }

  private <T> List<T> perChild(IntFunction<T> function) {
    return IntStream.range(0, children.size()).mapToObj(function).toList();
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  /** Of a function that makes new columns, all that is known is a single partition. */
  @Override
  public Partitioning outputPartitioning() {
    Partitioning given = children.head().outputPartitioning();
    if (spec.call().signature().carriesColumns() && isFinal(given)) {
      return given;
    }
    return children.forall(child -> isSingle(child.outputPartitioning()))
        ? SinglePartition$.MODULE$
        : super.outputPartitioning();
  }

  private static boolean isSingle(Partitioning partitioning) {
    return partitioning.equals(SinglePartition$.MODULE$)
        || (isFinal(partitioning) && partitioning.numPartitions() == 1);
  }

  /** A join above may yet split the partitions that a source reports, and so their groups. */
  private static boolean isFinal(Partitioning partitioning) {
    return partitioning instanceof PartitioningCollection several
        ? several.partitionings().forall(ArrowTableFunctionExec::isFinal)
        : partitioning instanceof HashPartitioningLike || partitioning instanceof RangePartitioning;
  }

  /** Groups keep their order. Within one, the function may emit its rows in any. */
  @Override
  public Seq<SortOrder> outputOrdering() {
    return spec.call().signature().carriesColumns()
        ? Scala.seq(ordering(0).subList(0, layout(0).keys().size()))
        : Scala.seqOf();
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet().filter(column -> !inputSet().contains(column));
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    List<String> shown =
        new ArrayList<>(Scala.list(arguments).stream().map(Expression::toString).toList());
    for (int i = 0; i < children.size(); i++) {
      List<Expression> keys = columns(i, layout(i).keys());
      String clause =
          layout(i).single()
              ? " WITH SINGLE PARTITION"
              : keys.isEmpty() ? "" : " PARTITION BY " + keys;
      shown.set(
          spec.call().signature().tables().get(i).position(),
          "TABLE" + columns(i, layout(i).columns()) + clause);
    }
    return Scala.<Object>seqOf(spec.call().name() + "(" + String.join(", ", shown) + ")", output)
        .iterator();
  }

  @Override
  public List<Object> parts() {
    return List.of(spec, arguments, output, children);
  }
}
