package dev.arrowsmith.spark.internal.aggregate;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.Codegen;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.spi.PrimitiveEntry;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.jspecify.annotations.Nullable;

/**
 * The one instance of a user's class that some expressions share, and into which each group's
 * fields are loaded in turn. Two of these are never equal.
 */
public final class Scratch implements Serializable {
  private static final long serialVersionUID = 1L;

  private final AggregateCall call;
  private transient @Nullable PrimitiveEntry<?> interpreted;
  private transient @Nullable Map<String, Method> methods;

  Scratch(AggregateCall call) {
    this.call = call;
  }

  AggregateCall call() {
    return call;
  }

  List<ValueType.Member> fields() {
    return description().fields();
  }

  long tag() {
    return description().stateType().layout().tag();
  }

  private PrimitiveEntry<?> description() {
    return (PrimitiveEntry<?>) call.details().definition().description();
  }

  /** Generated code calls this once, as it starts. */
  public Object open() {
    return call.open(TaskResources.current());
  }

  /** The field of the generated class that holds the entry. */
  String variable(CodegenContext context) {
    int known = context.references().indexOf(this);
    // Named by position, so that the same query gives the same source, which Spark has cached.
    String name = "aggregateEntry" + (known < 0 ? context.references().size() : known);
    if (known < 0) {
      String self = context.addReferenceObj("scratch", this, Scratch.class.getName());
      String type = Codegen.name(call.details().definition().entryClass());
      context.addMutableState(
          type, name, field -> "%s = (%s) %s.open();".formatted(field, type, self), true, false);
    }
    return name;
  }

  /** The entry for when Spark generates no code. */
  PrimitiveEntry<?> entry() {
    if (interpreted == null) {
      interpreted = (PrimitiveEntry<?>) open();
    }
    return interpreted;
  }

  /** Calls one of the methods that generated code would call on {@link #entry}. */
  @Nullable Object invoke(String method, @Nullable Object... arguments) {
    if (methods == null) {
      methods = new HashMap<>();
      for (Method declared : call.details().definition().entryClass().getDeclaredMethods()) {
        methods.put(declared.getName(), declared);
      }
    }
    try {
      return requireNonNull(methods.get(method)).invoke(entry(), arguments);
    } catch (InvocationTargetException thrown) {
      throw Scala.raise(requireNonNull(thrown.getCause()));
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
