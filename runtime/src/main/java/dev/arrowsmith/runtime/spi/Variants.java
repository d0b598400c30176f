package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.ValueException;
import org.apache.spark.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link Variant} in vectors and in aggregate state. Of all that kernels use, this class
 * alone names one of Spark's, and it is loaded only where a {@code Variant} is.
 */
public final class Variants {
  public static final Class<?> JAVA_CLASS = Variant.class;

  private static final int VALUE = 0;
  private static final int METADATA = 1;

  private Variants() {}

  /** A copy of a slot that is not NULL. */
  public static Variant get(VectorReader in, int row, String field) {
    VectorReader value = in.child(VALUE);
    VectorReader metadata = in.child(METADATA);
    if (value.isNull(row) || value.size(row) == 0 || metadata.isNull(row)) {
      throw new ValueException(field + " is a VARIANT without its value or its metadata");
    }
    return of(value.getBinary(row), metadata.getBinary(row), field);
  }

  /** A variant on these very arrays. */
  public static Variant of(byte[] value, byte[] metadata, String field) {
    try {
      return new Variant(value, metadata);
    } catch (RuntimeException refused) {
      throw new ValueException(field + " is no usable VARIANT: " + refused.getMessage());
    }
  }

  public static void set(VectorWriter out, int row, @Nullable Object variant) {
    if (variant == null) {
      out.setNull(row);
    } else {
      out.child(VALUE).setBinary(row, ((Variant) variant).getValue());
      out.child(METADATA).setBinary(row, ((Variant) variant).getMetadata());
    }
  }

  public static void save(StateOutput out, Variant variant) {
    out.writeBinary(variant.getValue());
    out.writeBinary(variant.getMetadata());
  }

  public static Variant load(StateInput in) {
    return new Variant(in.readBinary(), in.readBinary());
  }
}
