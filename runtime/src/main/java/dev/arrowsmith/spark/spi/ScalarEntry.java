package dev.arrowsmith.spark.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Kernel;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.internal.scalar.ExternalValues;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's way to one scalar method. For a method on values, the generated subclass adds a
 * public {@code call} method on Spark's stored values, which Spark's generated code calls unboxed.
 */
public abstract class ScalarEntry {
  private @Nullable CallSite site;
  private ResultLimits limits = ResultLimits.ANSI;
  private List<?> argumentTypes = List.of();

  public abstract Signature signature();

  /** The user's method, whose bytecode decides its volatility. */
  public abstract Method method() throws NoSuchMethodException;

  /** Builds the kernel. {@code constants} has each constant at its argument's position. */
  protected abstract Kernel newKernel(CallSite site, @Nullable Object[] constants);

  /** Runs the set-up. What it builds is closed with {@code callSite}. */
  public final Kernel open(CallSite callSite, @Nullable Object[] constants, List<?> sparkTypes) {
    this.site = callSite;
    this.limits = callSite.limits();
    this.argumentTypes = sparkTypes;
    try {
      return newKernel(callSite, constants);
    } catch (FunctionException setUpFailed) {
      throw setUpFailed;
    } catch (RuntimeException badConstant) {
      throw callSite.failure(badConstant);
    }
  }

  protected final ResultLimits limits() {
    return limits;
  }

  protected final Object argumentType(int position) {
    return argumentTypes.get(position);
  }

  protected final FunctionException failure(Throwable cause, @Nullable Object... arguments) {
    CallSite openSite = requireNonNull(site);
    return openSite.showsValues()
        ? openSite.failure(cause, ExternalValues.describe(signature(), argumentTypes, arguments))
        : openSite.failure(cause);
  }
}
