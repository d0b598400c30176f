package dev.arrowsmith.runtime.internal.type;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * How both Arrow and Spark keep the values of a SQL type. Code that only moves values switches on
 * this, so that a new type with one of these storages needs no change there.
 */
public enum Storage {
  BOOLEAN("Boolean", Boolean.class, 1),
  BYTE("Byte", Byte.class, 8),
  SHORT("Short", Short.class, 16),
  INT("Int", Integer.class, 32),
  LONG("Long", Long.class, 64),
  FLOAT("Float", Float.class, 32),
  DOUBLE("Double", Double.class, 64),
  DECIMAL("Decimal", BigDecimal.class, 128),
  TEXT("String", String.class, 0),
  BINARY("Binary", byte[].class, 0),
  /** Its class is Spark's, which only {@code Variants} may name. */
  VARIANT("Variant", Void.class, 0),
  ARRAY("Array", List.class, 0),
  MAP("Map", Map.class, 0),
  STRUCT("Struct", Object[].class, 0),
  /** As Spark keeps the type that a variable has in a call. No vector has this storage. */
  ANY("Any", Object.class, 0);

  /** The word in the names of getters and setters. Stored aggregate state depends on it. */
  public final String accessor;

  /** The class of a stored value in plain Java. */
  public final Class<?> javaClass;

  /** The room of one value in Arrow, or 0 if that varies. */
  public final int bits;

  Storage(String accessor, Class<?> javaClass, int bits) {
    this.accessor = accessor;
    this.javaClass = javaClass;
    this.bits = bits;
  }

  public boolean isNested() {
    return this == ARRAY || this == MAP || this == STRUCT;
  }
}
