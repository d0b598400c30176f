package dev.arrowsmith.spark.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.function.Definition;
import dev.arrowsmith.spark.internal.scalar.ExternalValues;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's way to one overload of a function of any kind. An instance serves one thread. No
 * entry has nested types, which in a generated subclass would hide the user's.
 */
public abstract class FunctionEntry {
  private @Nullable CallSite site;
  private ResultLimits limits = ResultLimits.ANSI;
  private List<?> argumentTypes = List.of();

  FunctionEntry() {}

  /** The user's methods, whose bytecode decides the volatility. */
  public List<Method> methods() throws NoSuchMethodException {
    return List.of();
  }

  /** Says which call this entry serves, and the Spark type of each of its arguments. */
  final void serve(CallSite callSite, List<?> sparkTypes) {
    this.site = callSite;
    this.limits = callSite.limits();
    this.argumentTypes = sparkTypes;
  }

  public final CallSite site() {
    return requireNonNull(site);
  }

  protected final ResultLimits limits() {
    return limits;
  }

  protected final Object argumentType(int position) {
    return argumentTypes.get(position);
  }

  /** Describes what the user's code threw, given the stored arguments of one row or none. */
  protected final FunctionException failure(Throwable cause, @Nullable Object... arguments) {
    if (!site().showsValues()) {
      return site().failure(cause);
    }
    Signature signature = new Definition(getClass()).signature();
    return site().failure(cause, ExternalValues.describe(signature, argumentTypes, arguments));
  }
}
