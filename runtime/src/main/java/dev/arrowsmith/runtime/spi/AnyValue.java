package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.ValueException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a function gets for a type variable: the engine's own form of a value that is not NULL, with
 * SQL's equality and order. It is immutable.
 */
public sealed class AnyValue {
  private final Type type;
  private final Object stored;
  private volatile @Nullable Object key;

  /**
   * The SQL type that a variable has in one call. It is thread-safe, and its {@code toString} tells
   * it from every other type.
   */
  public interface Type extends Serializable {
    /** The engine's own description of the type. */
    Object engineType();

    /** Whether every value of {@code other} is one of this type. */
    boolean holds(Type other);

    /** An object that equals another value's exactly if {@code GROUP BY} puts both in a group. */
    Object key(Object stored);

    boolean hasOrder();

    int compare(Object left, Object right);

    String text(Object stored);

    byte[] toBytes(Object stored);

    Object fromBytes(byte[] bytes);
  }

  /** A value that SQL can sort. No other is comparable, as a crowded hash table would try that. */
  public static final class Ordered extends AnyValue implements Comparable<Ordered> {
    private Ordered(Type type, Object stored) {
      super(type, stored);
    }

    @Override
    public int compareTo(Ordered other) {
      return super.compare(other);
    }
  }

  private AnyValue(Type type, Object stored) {
    this.type = type;
    this.stored = stored;
  }

  public static AnyValue of(Type type, Object stored) {
    return type.hasOrder() ? new Ordered(type, stored) : new AnyValue(type, stored);
  }

  /** The engine's form of what a function gave for a variable whose type is {@code wanted}. */
  @SuppressWarnings("ReferenceEquality") // It spares comparing the types.
  public static Object stored(Object value, Type wanted) {
    if (value instanceof AnyValue any && (any.type == wanted || wanted.holds(any.type))) {
      return any.stored;
    }
    throw new ValueException(
        "a type variable is %s in this call, but was given a %s. Use only values that came as arguments of that type"
            .formatted(
                wanted,
                value instanceof AnyValue any
                    ? "value of type " + any.type
                    : value.getClass().getName()));
  }

  private Object key() {
    Object known = key;
    if (known == null) {
      known = type.key(stored);
      key = known;
    }
    return known;
  }

  @SuppressWarnings("ReferenceEquality") // It spares comparing the types.
  private boolean hasTypeOf(AnyValue other) {
    return type == other.type || type.holds(other.type) || other.type.holds(type);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof AnyValue any && hasTypeOf(any) && key().equals(any.key());
  }

  @Override
  public final int hashCode() {
    return key().hashCode();
  }

  private int compare(AnyValue other) {
    if (!hasTypeOf(other)) {
      throw new ValueException(
          "a value of type %s was compared with one of type %s".formatted(type, other.type));
    }
    return type.compare(stored, other.stored);
  }

  @Override
  public final String toString() {
    return type.text(stored);
  }
}
