package dev.arrowsmith.runtime.internal.vector;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseValueVector;
import org.apache.arrow.vector.FieldVector;

/**
 * Tells a closed vector from an empty one. Through Arrow's API, it looks like one that has never
 * been allocated, which is a valid argument of no rows. Only its private notes for the next
 * allocation differ.
 */
public final class ClosedVectors {
  private static final int INITIAL = BaseValueVector.INITIAL_VALUE_ALLOCATION;

  private static final long BYTES_PER_VALUE = 8;

  private ClosedVectors() {}

  static boolean isClosed(FieldVector vector) {
    if (vector.getValueCount() > 0
        || !ArrowFields.hasValidity(vector)
        || vector.getValidityBuffer().capacity() > 0) {
      return false;
    }
    return vector.getChildrenFromFields().stream().anyMatch(ClosedVectors::isClosed)
        || wasAllocated(vector);
  }

  /** Lets {@link #isClosed} see the end of a result that was given its buffers, as ours are. */
  public static FieldVector watched(FieldVector result) {
    List<FieldVector> children = result.getChildrenFromFields();
    if (children.isEmpty() && result.getValueCount() > 0) {
      result.setInitialCapacity(INITIAL + 1);
    }
    children.forEach(ClosedVectors::watched);
    return result;
  }

  // For four-byte values and offsets, a first allocation happens to leave the capacity as it was.
  private static boolean wasAllocated(FieldVector vector) {
    if (vector instanceof BaseFixedWidthVector fixed) {
      return differs(vector, "lastValueCapacity", INITIAL)
          || (fixed.getTypeWidth() == Integer.BYTES && differs(vector, "allocationMonitor", 0));
    }
    return differs(vector, "lastValueCapacity", INITIAL - 1)
        || (differs(vector, "lastValueCapacity", 0)
            && differs(vector, "lastValueAllocationSizeInBytes", INITIAL * BYTES_PER_VALUE));
  }

  /** Whether the vector has this note, with a value that is neither 0 nor that of a new vector. */
  private static boolean differs(FieldVector vector, String note, long whenNew) {
    return Stream.<Class<?>>iterate(vector.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> field.getName().equals(note) && field.trySetAccessible())
        .map(field -> read(field, vector))
        .anyMatch(value -> value != 0 && value != whenNew);
  }

  private static long read(Field field, FieldVector vector) {
    try {
      return field.getLong(vector);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
