package dev.arrowsmith.spark.internal.host;

import java.util.Map;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Shortcuts into Spark's column vectors. Each gives null on a Spark that does not allow it. */
public final class VectorInternals {
  // Spark wraps the dictionary anew for each batch, and shows neither the wrapper nor its content.
  private static final PrivateField WRAPPER =
      new PrivateField(WritableColumnVector.class, "dictionary");
  private static final PrivateField CONTENT =
      new PrivateField(ParquetDictionary.class, "dictionary");

  private static final Map<Class<?>, PrivateField> ARRAYS =
      Map.of(
          long.class, new PrivateField(OnHeapColumnVector.class, "longData"),
          int.class, new PrivateField(OnHeapColumnVector.class, "intData"),
          double.class, new PrivateField(OnHeapColumnVector.class, "doubleData"),
          float.class, new PrivateField(OnHeapColumnVector.class, "floatData"));

  private VectorInternals() {}

  /** An object that stays the same for as long as a Parquet column keeps its dictionary. */
  public static @Nullable Object dictionaryOf(ColumnVector column) {
    return column instanceof WritableColumnVector
            && WRAPPER.of(column) instanceof ParquetDictionary wrapper
        ? CONTENT.of(wrapper)
        : null;
  }

  /** The array of {@code primitive}s in which a column on the heap keeps its plain values. */
  public static @Nullable Object arrayOf(ColumnVector column, Class<?> primitive) {
    PrivateField array = ARRAYS.get(primitive);
    return array != null && column instanceof OnHeapColumnVector heap && !heap.hasDictionary()
        ? array.of(heap)
        : null;
  }
}
