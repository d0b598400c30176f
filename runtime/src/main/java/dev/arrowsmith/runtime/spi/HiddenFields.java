package dev.arrowsmith.runtime.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Reaches state that is private or final. Held in a static final field, a handle compiles to a
 * plain field access. Its type has {@code Object} for every reference.
 */
public final class HiddenFields {
  private HiddenFields() {}

  /** {@code depth} counts the superclasses between {@code type} and the field's own class. */
  public static MethodHandle getter(Class<?> type, int depth, String name) {
    return handle(type, depth, name, false);
  }

  public static MethodHandle setter(Class<?> type, int depth, String name) {
    return handle(type, depth, name, true);
  }

  private static MethodHandle handle(Class<?> type, int depth, String name, boolean sets) {
    Class<?> owner = type;
    for (int i = 0; i < depth; i++) {
      owner = owner.getSuperclass();
    }
    try {
      java.lang.reflect.Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle handle = sets ? lookup.unreflectSetter(field) : lookup.unreflectGetter(field);
      return handle.asType(handle.type().erase());
    } catch (ReflectiveOperationException stale) {
      throw new IllegalStateException(
          type.getName() + " has changed since its glue was generated. Rebuild its jar.", stale);
    }
  }
}
