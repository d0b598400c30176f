package dev.arrowsmith.spark.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.spark.internal.generic.ActualType;
import dev.arrowsmith.spark.internal.generic.ArrayView;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.jspecify.annotations.Nullable;

/** Passes the values of one type variable between Spark and one entry. */
public final class AnyValues {
  private @Nullable ActualType type;
  private boolean mayBeKept;

  AnyValues() {}

  /** Values are copied only if they {@code mayBeKept} beyond the call that gets them. */
  void bind(AnyValue.Type actual, boolean mayBeKept) {
    this.type = (ActualType) actual;
    this.mayBeKept = mayBeKept;
  }

  /** The method's value for a stored one that is not NULL. */
  public Object of(Object stored) {
    ActualType actual = requireNonNull(type);
    return AnyValue.of(actual, mayBeKept ? actual.copy(stored) : stored);
  }

  /** The same for a slot of a row or an array. */
  public Object at(Object container, int index) {
    return of(requireNonNull(type).read((SpecializedGetters) container, index));
  }

  /** The same for the elements of an array. The method may change the list. */
  public <V> List<V> list(Object array) {
    List<V> view = new ArrayView<>((ArrayData) array, this);
    return mayBeKept ? new ArrayList<>(view) : view;
  }

  public @Nullable Object stored(@Nullable Object value) {
    return value == null ? null : AnyValue.stored(value, requireNonNull(type));
  }
}
