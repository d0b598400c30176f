package dev.arrowsmith.spark.internal.table.analysis;

import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.function.Coercion;
import dev.arrowsmith.spark.internal.function.Mismatch;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.internal.SQLConf;

/** A table argument as the call gives it. Its keys and order need not be resolved. */
record GivenTable(LogicalPlan plan, List<Expression> keys, List<SortOrder> order, boolean single) {

  static GivenTable of(FunctionTableSubqueryArgumentExpression argument) {
    return new GivenTable(
        argument.plan(),
        Scala.list(argument.partitionByExpressions()),
        Scala.list(argument.orderByExpressions()),
        argument.withSinglePartition());
  }

  /** What stands for table number {@code index} while arguments are matched to parameters. */
  Expression placeholder(int index) {
    return new BoundReference(index, plan.schema(), false);
  }

  boolean isPartitioned() {
    return single || !keys.isEmpty();
  }

  /** This table with the clauses that {@code analysis} asks for. */
  GivenTable with(Analysis analysis) throws Mismatch {
    boolean partitions = analysis.isSinglePartition() || !analysis.partitioning().isEmpty();
    if (partitions && isPartitioned()) {
      throw new Mismatch(
          "it partitions its table itself; remove PARTITION BY or WITH SINGLE PARTITION from the call");
    } else if (!analysis.ordering().isEmpty() && !order.isEmpty()) {
      throw new Mismatch("it orders its table itself; remove ORDER BY from the call");
    }
    List<Expression> allKeys = new ArrayList<>(keys);
    List<SortOrder> allOrder = new ArrayList<>(order);
    try {
      for (String key : analysis.partitioning()) {
        allKeys.add(CatalystSqlParser$.MODULE$.parseExpression(key));
      }
      for (String item : analysis.ordering()) {
        // Spark's parser has no entry point for an ordering alone.
        Sort sort = (Sort) CatalystSqlParser$.MODULE$.parsePlan("SELECT 1 ORDER BY " + item);
        allOrder.addAll(Scala.list(sort.order()));
      }
    } catch (Exception invalid) {
      throw new Mismatch(
          "its analyze method asked for a partitioning or order that is not valid SQL: "
              + invalid.getMessage());
    }
    return new GivenTable(plan, allKeys, allOrder, single || analysis.isSinglePartition());
  }

  /** Checks the names of columns that are to follow the table's own. */
  void requireNewNames(String[] added) throws Mismatch {
    for (String name : added) {
      if (plan.output().exists(column -> SQLConf.get().resolver().apply(column.name(), name))) {
        throw new Mismatch(
            "it adds a column %s, which its table has already. Rename the table's column, or leave it out"
                .formatted(name));
      }
    }
  }

  /** The expressions for the columns that {@code declared} names, in its order and of its types. */
  List<Expression> pick(Parameter declared) throws Mismatch {
    List<Attribute> output = Scala.list(plan.output());
    List<String> names = output.stream().map(Attribute::name).toList();
    List<Expression> columns = new ArrayList<>();
    for (ValueType.Member column : declared.type().members()) {
      Attribute source =
          output.get(Coercion.position(names, column, "the table " + declared.name(), "column"));
      columns.add(
          Coercion.of(source.dataType(), column.type(), "the column " + column.name())
              .apply(source));
    }
    return columns;
  }
}
