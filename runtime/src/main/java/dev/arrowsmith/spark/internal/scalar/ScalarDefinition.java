package dev.arrowsmith.spark.internal.scalar;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.purity.Arithmetic;
import dev.arrowsmith.purity.Volatilities;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.function.Entries;
import dev.arrowsmith.spark.spi.ScalarEntry;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/** One scalar method, known by its generated entry class. Only that class's name is serialized. */
public record ScalarDefinition(Class<? extends ScalarEntry> entryClass) implements Serializable {
  private static final ClassValue<Signature> SIGNATURES =
      new ClassValue<>() {
        @Override
        protected Signature computeValue(Class<?> type) {
          return new ScalarDefinition(type.asSubclass(ScalarEntry.class)).newEntry().signature();
        }
      };

  private static final ClassValue<MethodHandle> BOXED_CALLS =
      new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> type) {
          Method call =
              Stream.of(type.getMethods())
                  .filter(m -> m.getName().equals("call"))
                  .findFirst()
                  .orElseThrow();
          try {
            return MethodHandles.publicLookup()
                .unreflect(call)
                .asSpreader(Object[].class, call.getParameterCount())
                .asType(MethodType.methodType(Object.class, ScalarEntry.class, Object[].class));
          } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
          }
        }
      };

  private static final ClassValue<Boolean> WORTH_REUSING =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          ScalarDefinition definition = new ScalarDefinition(type.asSubclass(ScalarEntry.class));
          Signature signature = definition.signature();
          return !signature.has(Signature.Trait.BATCH)
              && !hasBytes(signature.result())
              && !Arithmetic.isAll(definition.method());
        }
      };

  public Signature signature() {
    return SIGNATURES.get(entryClass);
  }

  /** A row method's entry point as {@code (ScalarEntry, Object[]) -> Object}. */
  MethodHandle boxedCall() {
    return BOXED_CALLS.get(entryClass);
  }

  ScalarEntry newEntry() {
    return Entries.create(entryClass);
  }

  /** Bytes are never shared between rows, because a plain UDF may change the array it is given. */
  boolean isWorthReusing() {
    return WORTH_REUSING.get(entryClass);
  }

  private static boolean hasBytes(ValueType type) {
    return type.kind() == ValueType.Kind.BINARY
        || type.members().stream().anyMatch(member -> hasBytes(member.type()));
  }

  String details() {
    return "Method: "
        + signature().method()
        + "\nVolatility: "
        + Volatilities.describe(signature().volatility(), this::method);
  }

  private Method method() {
    try {
      return newEntry().method();
    } catch (NoSuchMethodException stale) {
      throw Errors.analysis(
          signature().method() + " has changed since its glue was generated. Rebuild its jar.",
          stale);
    }
  }

  /** Whether a call on constants may run on the driver. */
  boolean mayFold() {
    return Volatilities.mayFold(signature().volatility(), this::method);
  }

  /** The declared volatility, or what the bytecode proves. {@code INFERRED} means unknown. */
  Volatility volatility() {
    return Volatilities.effective(signature().volatility(), this::method);
  }
}
