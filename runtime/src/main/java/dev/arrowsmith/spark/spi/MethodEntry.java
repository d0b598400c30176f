package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.spi.Signature;
import java.lang.reflect.Method;

/** An entry that describes its method in one constructor call, which keeps generated code short. */
public abstract class MethodEntry extends ScalarEntry {
  private final Signature signature;
  private final Class<?> owner;
  private final Class<?>[] parameterTypes;

  protected MethodEntry(Signature signature, Class<?> owner, Class<?>... parameterTypes) {
    this.signature = signature;
    this.owner = owner;
    this.parameterTypes = parameterTypes;
  }

  @Override
  public final Signature signature() {
    return signature;
  }

  @Override
  public final Method method() throws NoSuchMethodException {
    String qualified = signature.method();
    return owner.getDeclaredMethod(
        qualified.substring(qualified.lastIndexOf('.') + 1), parameterTypes);
  }
}
