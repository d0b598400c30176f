package dev.arrowsmith.spark.internal.scalar;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.function.Binding;
import dev.arrowsmith.spark.internal.function.CallBuilder;
import dev.arrowsmith.spark.internal.host.AddedBuilds;
import dev.arrowsmith.spark.internal.host.Host;
import dev.arrowsmith.spark.internal.session.Rules;
import dev.arrowsmith.spark.spi.ScalarEntry;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/** A scalar SQL function: the methods of one class that share its name. */
public record ScalarOverloads(List<ScalarDefinition> definitions) implements CallBuilder {
  public static ScalarOverloads of(List<? extends Class<?>> entryClasses) {
    return new ScalarOverloads(
        entryClasses.stream()
            .map(type -> new ScalarDefinition(type.asSubclass(ScalarEntry.class)))
            .toList());
  }

  public String name() {
    return definitions.get(0).signature().name();
  }

  public List<Signature> signatures() {
    return definitions.stream().map(ScalarDefinition::signature).toList();
  }

  @Override
  public Expression build(String name, List<Expression> arguments) {
    definitions.forEach(definition -> AddedBuilds.requireOwn(definition.entryClass()));
    ScalarCall call = resolve(name, arguments, UUID.randomUUID());
    if (!Host.isSupported()) {
      return PlainUdf.of(call);
    }
    Rules.expectCall();
    return call;
  }

  @Override
  public Optional<DataType> anyResultType() {
    return Optional.of(SparkTypes.of(signatures().get(0).result()));
  }

  @Override
  public boolean hasPlainForm() {
    return true;
  }

  /** Calls of one method with the same {@code siteId} share their set-up within a task. */
  ScalarCall resolve(String name, List<Expression> arguments, UUID siteId) {
    Binding binding = Binding.choose(name, signatures(), arguments);
    return ScalarCall.of(name, this, binding, siteId);
  }

  /** What {@code DESCRIBE FUNCTION EXTENDED} adds. */
  public String details() {
    return definitions.stream().map(ScalarDefinition::details).collect(joining("\n"));
  }
}
