package dev.arrowsmith.spark.internal.table.analysis;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.function.ArgumentOrder;
import dev.arrowsmith.spark.internal.function.Binding;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import dev.arrowsmith.spark.internal.function.CallBuilder;
import dev.arrowsmith.spark.internal.function.Mismatch;
import dev.arrowsmith.spark.internal.host.AddedBuilds;
import dev.arrowsmith.spark.internal.session.Rules;
import dev.arrowsmith.spark.internal.table.TableDefinition;
import dev.arrowsmith.spark.internal.table.plan.TableGenerator;
import dev.arrowsmith.spark.spi.TableEntry;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import scala.Option;

/** A SQL table function: the methods of one class that share its name. */
public final class TableOverloads implements CallBuilder {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial")
  private final List<TableDefinition> definitions;

  private TableOverloads(List<TableDefinition> definitions) {
    this.definitions = definitions;
  }

  public static TableOverloads of(List<? extends Class<?>> entryClasses) {
    return new TableOverloads(
        entryClasses.stream()
            .map(type -> new TableDefinition(type.asSubclass(TableEntry.class)))
            .toList());
  }

  public String name() {
    return definitions.get(0).signature().call().name();
  }

  public List<TableSignature> signatures() {
    return definitions.stream().map(TableDefinition::signature).toList();
  }

  /** What {@code DESCRIBE FUNCTION EXTENDED} adds. */
  public String details() {
    return definitions.stream().map(TableDefinition::details).collect(joining("\n"));
  }

  /** A call in a select list or a {@code LATERAL VIEW}. */
  @Override
  public Expression build(String name, List<Expression> arguments) {
    TableBinding bound = bind(name, arguments, List.of());
    return generator(bound);
  }

  /** A call in {@code FROM}. */
  public LogicalPlan plan(String name, List<Expression> arguments) {
    List<GivenTable> tables = new ArrayList<>();
    List<Expression> plain = new ArrayList<>();
    for (Expression argument : arguments) {
      if (valueOf(argument) instanceof FunctionTableSubqueryArgumentExpression subquery) {
        GivenTable table = GivenTable.of(subquery);
        Expression placeholder = table.placeholder(tables.size());
        tables.add(table);
        plain.add(
            argument instanceof NamedArgumentExpression named
                ? new NamedArgumentExpression(named.key(), placeholder)
                : placeholder);
      } else {
        plain.add(argument);
      }
    }
    return plan(name, plain, tables);
  }

  /** The same, where each of {@code tables} has its placeholder among the arguments. */
  LogicalPlan plan(String name, List<Expression> arguments, List<GivenTable> tables) {
    TableBinding bound = bind(name, arguments, tables);
    if (!tables.isEmpty()) {
      return PendingTablePlan.of(bound);
    }
    return new Generate(
        generator(bound),
        Scala.seqOf(),
        false,
        Option.empty(),
        bound.call().newOutput(),
        new OneRowRelation());
  }

  private TableGenerator generator(TableBinding bound) {
    return new TableGenerator(
        bound.call(), BoundTypes.of(this, bound.arguments()), bound.arguments());
  }

  private TableBinding bind(String name, List<Expression> given, List<GivenTable> tables) {
    Rules.expectCall();
    definitions.forEach(definition -> AddedBuilds.requireOwn(definition.entryClass()));
    List<Expression> arguments = given.stream().map(FinalTypes::of).toList();
    List<TableDefinition> fitting = new ArrayList<>();
    List<List<GivenTable>> arranged = new ArrayList<>();
    StringBuilder reasons = new StringBuilder();
    for (TableDefinition definition : definitions) {
      try {
        arranged.add(tablesFor(definition.signature(), arguments, tables));
        fitting.add(definition);
      } catch (Mismatch mismatch) {
        reasons
            .append("\n  ")
            .append(definition.signature())
            .append(": ")
            .append(mismatch.getMessage());
      }
    }
    if (fitting.isEmpty()) {
      throw Errors.analysis("Cannot call " + name + " as" + reasons);
    }
    Binding binding =
        Binding.choose(name, fitting.stream().map(d -> d.signature().call()).toList(), arguments);
    try {
      return TableBinding.of(
          name,
          fitting.get(binding.overload()),
          binding.arguments(),
          arranged.get(binding.overload()));
    } catch (Mismatch mismatch) {
      throw TableBinding.refusal(name, mismatch);
    }
  }

  /** Checks the arguments, and returns the tables in the order of their parameters. */
  private static List<GivenTable> tablesFor(
      TableSignature signature, List<Expression> arguments, List<GivenTable> tables)
      throws Mismatch {
    List<Parameter> parameters = signature.call().parameters();
    List<List<Expression>> arranged = ArgumentOrder.arrange(parameters, arguments);
    List<GivenTable> ordered = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      boolean wantsTable = signature.tableAt(i).isPresent();
      for (Expression argument : arranged.get(i)) {
        if (wantsTable && argument instanceof BoundReference placeholder) {
          ordered.add(tables.get(placeholder.ordinal()));
          tables.get(placeholder.ordinal()).pick(parameter);
        } else if (wantsTable) {
          throw new Mismatch(
              parameter.name() + " must be a table; call the function in FROM and pass TABLE(...)");
        } else if (argument instanceof BoundReference) {
          throw new Mismatch(parameter.name() + " must be a value, not a table");
        } else {
          Binding.coercion(parameter, argument);
        }
      }
    }
    return ordered;
  }

  private static Expression valueOf(Expression argument) {
    return argument instanceof NamedArgumentExpression named ? named.value() : argument;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TableOverloads that && definitions.equals(that.definitions);
  }

  @Override
  public int hashCode() {
    return definitions.hashCode();
  }
}
