package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Kernel;
import dev.arrowsmith.runtime.spi.Signature;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's way to one scalar method. For a method on values, the generated subclass adds a
 * public {@code call} method on Spark's stored values, which Spark's generated code calls unboxed.
 */
public abstract class ScalarEntry extends FunctionEntry {
  public abstract Signature signature();

  public abstract Method method() throws NoSuchMethodException;

  @Override
  public final List<Method> methods() throws NoSuchMethodException {
    return List.of(method());
  }

  /** Builds the kernel. {@code constants} has each constant at its argument's position. */
  protected abstract Kernel newKernel(CallSite site, @Nullable Object[] constants);

  /** Runs the set-up. What it builds is closed with {@code callSite}. */
  public final Kernel open(CallSite callSite, @Nullable Object[] constants, List<?> sparkTypes) {
    serve(callSite, sparkTypes);
    try {
      return newKernel(callSite, constants);
    } catch (FunctionException setUpFailed) {
      throw setUpFailed;
    } catch (RuntimeException badConstant) {
      throw callSite.failure(badConstant);
    }
  }
}
