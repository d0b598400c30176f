package dev.arrowsmith.spark.internal.host;

import java.lang.reflect.Field;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of Spark's that allows a shortcut. On a Spark that lacks it, it reads as null. */
public final class PrivateField {
  private final @Nullable Field field;

  public PrivateField(Class<?> owner, String name) {
    this.field =
        Stream.of(owner.getDeclaredFields())
            .filter(each -> each.getName().equals(name) && each.trySetAccessible())
            .findFirst()
            .orElse(null);
  }

  public @Nullable Object of(Object owner) {
    try {
      return field == null ? null : field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
