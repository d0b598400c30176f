package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.spark.internal.catalyst.JavaPlan;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import dev.arrowsmith.spark.internal.function.Mismatch;
import dev.arrowsmith.spark.internal.table.GroupSpec;
import dev.arrowsmith.spark.internal.table.TableCall;
import dev.arrowsmith.spark.internal.table.TableLayout;
import dev.arrowsmith.spark.internal.table.plan.ArrowCarryingFunction;
import dev.arrowsmith.spark.internal.table.plan.ArrowTableFunction;
import dev.arrowsmith.spark.internal.table.plan.InputProjection;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A call on tables whose keys and order the analyzer has yet to resolve. It becomes the real plan
 * as soon as it is handed resolved children, so it needs no rule.
 */
@SuppressWarnings("serial")
public final class PendingTablePlan extends JavaPlan {
  private final TableBinding bound;
  private final Seq<LogicalPlan> children;

  /**
   * Each child projects a table's columns, then its keys, then the values that it is ordered by,
   * and last any columns that it carries.
   */
  public PendingTablePlan(TableBinding bound, Seq<LogicalPlan> children) {
    this.bound = bound;
    this.children = children;
  }

  static LogicalPlan of(TableBinding bound) {
    List<LogicalPlan> children = new ArrayList<>();
    for (TableBinding.Input input : bound.inputs()) {
      List<Expression> values = new ArrayList<>(input.columns());
      values.addAll(input.table().keys());
      input.table().order().forEach(item -> values.add(item.child()));
      List<NamedExpression> items = new ArrayList<>();
      values.forEach(value -> items.add(Trees.alias(value, InputProjection.NAME)));
      if (bound.call().signature().carriesColumns()) {
        items.addAll(Scala.list(input.table().plan().output()));
      }
      children.add(new Project(Scala.seq(items), input.table().plan()));
    }
    return over(bound, children);
  }

  private static LogicalPlan over(TableBinding bound, List<LogicalPlan> children) {
    if (!children.stream().allMatch(LogicalPlan::resolved)) {
      return new PendingTablePlan(bound, Scala.seq(children));
    }
    try {
      return finish(bound, children);
    } catch (Mismatch mismatch) {
      throw TableBinding.refusal(bound.call().name(), mismatch);
    }
  }

  private static LogicalPlan finish(TableBinding bound, List<LogicalPlan> children)
      throws Mismatch {
    List<DataType> keyTypes = keyTypes(bound, children);
    List<TableLayout> layouts = new ArrayList<>();
    List<Project> projected = new ArrayList<>();
    List<Attribute> carried = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      TableBinding.Input input = bound.inputs().get(i);
      LogicalPlan child = children.get(i);
      List<Expression> values = new ArrayList<>(valuesOf(child));
      int firstKey = input.columns().size();
      int firstOrder = firstKey + keyTypes.size();
      List<Expression> rest =
          values.subList(firstOrder + input.table().order().size(), values.size());
      rest.forEach(column -> carried.add((Attribute) column));
      rest.clear();
      for (int k = firstKey; k < firstOrder; k++) {
        DataType type = keyTypes.get(k - firstKey);
        if (!DataType.equalsStructurally(values.get(k).dataType(), type, true)) {
          values.set(k, Trees.cast(values.get(k), type, true));
        }
      }
      InputProjection projection =
          InputProjection.of(values, child instanceof Project project ? project.child() : child);
      List<SortOrder> order = new ArrayList<>();
      for (SortOrder item : input.table().order()) {
        int at = firstOrder + order.size();
        GroupKeys.requireOrderable(values.get(at), "ORDER BY");
        Expression column =
            new BoundReference(projection.ordinals().get(at), values.get(at).dataType(), true);
        order.add(TableLayout.like(item, column));
      }
      layouts.add(
          new TableLayout(
              input.type(),
              List.copyOf(projection.ordinals().subList(0, firstKey)),
              List.copyOf(projection.ordinals().subList(firstKey, firstOrder)),
              order,
              input.table().single()));
      projected.add(projection.plan());
    }
    Parameter key = bound.call().signature().key();
    List<String> names =
        GroupKeys.fieldNames(bound.call().signature(), bound.inputs().get(0).table().keys());
    TableCall call =
        key == null ? bound.call() : GroupKeys.bind(bound.call(), key, keyTypes, names);
    Expression keyValue =
        key == null
            ? null
            : GroupKeys.argument(key.bind(call.details().variables()), keyTypes, names);
    GroupSpec spec = new GroupSpec(call, layouts, keyValue);
    Seq<Expression> arguments = Scala.seq(bound.arguments());
    return bound.call().signature().carriesColumns()
        ? ArrowCarryingFunction.of(spec, arguments, projected.get(0), carried)
        : new ArrowTableFunction(spec, arguments, call.newOutput(), Scala.seq(projected));
  }

  private static List<DataType> keyTypes(TableBinding bound, List<LogicalPlan> children)
      throws Mismatch {
    List<DataType> types = new ArrayList<>();
    for (int k = 0; k < bound.inputs().get(0).table().keys().size(); k++) {
      for (int i = 0; i < children.size(); i++) {
        Expression key = valuesOf(children.get(i)).get(bound.inputs().get(i).columns().size() + k);
        GroupKeys.requireOrderable(key, "PARTITION BY");
        if (i == 0) {
          types.add(key.dataType());
        } else {
          types.set(k, GroupKeys.common(types.get(k), key.dataType()));
        }
      }
    }
    return types;
  }

  private static List<Expression> valuesOf(LogicalPlan child) {
    return child instanceof Project project
        ? Trees.valuesOf(project).stream().map(BoundTypes::withFinalType).toList()
        : Scala.list(child.output());
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> newChildren) {
    return over(bound, Scala.list(newChildren));
  }

  @Override
  public boolean resolved() {
    return false;
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.seqOf();
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Scala.<Object>seqOf(bound.call()).iterator();
  }

  @Override
  public List<Object> parts() {
    return List.of(bound, children);
  }
}
