package dev.arrowsmith.spark.internal.aggregate;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.function.Binding;
import dev.arrowsmith.spark.internal.function.CallBuilder;
import dev.arrowsmith.spark.internal.function.Columns;
import dev.arrowsmith.spark.internal.host.AddedBuilds;
import dev.arrowsmith.spark.internal.session.Rules;
import dev.arrowsmith.spark.spi.AggregateEntry;
import dev.arrowsmith.spark.spi.AggregateForm;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import scala.Option;

/** An aggregate SQL function: the methods of one class that share its name. */
public record AggregateOverloads(List<AggregateDefinition> definitions) implements CallBuilder {
  /** The analyzer wraps only the functions that it has looked up by name. */
  private record Wrapped(AggregateOverloads function, boolean distinct) implements CallBuilder {
    @Override
    public Expression build(String name, List<Expression> arguments) {
      return function.build(name, arguments).toAggregateExpression(distinct, Option.empty());
    }
  }

  public static AggregateOverloads of(List<? extends Class<?>> entryClasses) {
    return new AggregateOverloads(
        entryClasses.stream()
            .map(type -> new AggregateDefinition(type.asSubclass(AggregateEntry.class)))
            .toList());
  }

  public String name() {
    return definitions.get(0).signature().name();
  }

  public List<Signature> signatures() {
    return definitions.stream().map(AggregateDefinition::signature).toList();
  }

  public Column column(boolean distinct, Column... arguments) {
    return Columns.call(name(), new Wrapped(this, distinct), arguments);
  }

  @Override
  public AggregateFunction build(String name, List<Expression> arguments) {
    Rules.expectCall();
    definitions.forEach(definition -> AddedBuilds.requireOwn(definition.entryClass()));
    Binding binding = Binding.choose(name, signatures(), arguments);
    AggregateDefinition definition = definitions.get(binding.overload());
    if (definition.form() == AggregateForm.WHOLE_GROUP) {
      // A bad setting is refused before any task starts.
      WholeGroups.readLimit();
    }
    AggregateCall call = AggregateCall.of(name, this, binding);
    List<Expression> children = call.children(binding.arguments());
    return definition.form() == AggregateForm.PRIMITIVE
        ? new PrimitiveAggregate(call, children, true)
        : new ObjectAggregate(call, children, 0, 0);
  }

  /** What {@code DESCRIBE FUNCTION EXTENDED} adds. */
  public String details() {
    return definitions.stream().map(AggregateDefinition::details).collect(joining("\n"));
  }
}
