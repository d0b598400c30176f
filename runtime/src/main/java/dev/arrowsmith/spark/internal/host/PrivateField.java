package dev.arrowsmith.spark.internal.host;

import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field that its class does not show. Where the class lacks it, it reads as null. */
final class PrivateField {
  private final @Nullable Field field;

  PrivateField(Class<?> owner, String name) {
    this.field =
        Stream.of(owner.getDeclaredFields())
            .filter(each -> each.getName().equals(name) && each.trySetAccessible())
            .findFirst()
            .orElse(null);
  }

  /** The values of all the fields that the class of {@code owner} declares. */
  static List<@Nullable Object> allOf(Object owner) {
    return Stream.of(owner.getClass().getDeclaredFields())
        .<@Nullable Object>map(each -> new PrivateField(owner.getClass(), each.getName()).of(owner))
        .toList();
  }

  boolean exists() {
    return field != null;
  }

  @Nullable Object of(Object owner) {
    try {
      return field == null ? null : field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Returns whether the field took the value. */
  boolean set(Object owner, Object value) {
    try {
      if (field != null) {
        field.set(owner, value);
      }
      return field != null;
    } catch (IllegalAccessException readOnly) {
      return false;
    }
  }
}
