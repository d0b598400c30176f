package dev.arrowsmith.spark.internal.generic;

import dev.arrowsmith.spark.spi.AnyValues;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.jspecify.annotations.Nullable;

/**
 * Spark's array as a list that reads only the elements that are asked for. The first change makes
 * it a list of its own.
 *
 * @param <V> the class of a type variable's values
 */
public final class ArrayView<V> extends AbstractList<V> implements RandomAccess {
  private final ArrayData array;
  private final AnyValues elements;
  private final int size;
  private @Nullable List<V> changed;

  public ArrayView(ArrayData array, AnyValues elements) {
    this.array = array;
    this.elements = elements;
    this.size = array.numElements();
  }

  @Override
  @SuppressWarnings("unchecked") // Generated code names the class that the variable's values have.
  public @Nullable V get(int index) {
    if (changed != null) {
      return changed.get(index);
    }
    return array.isNullAt(Objects.checkIndex(index, size)) ? null : (V) elements.at(array, index);
  }

  @Override
  public int size() {
    return changed == null ? size : changed.size();
  }

  private List<V> changeable() {
    if (changed == null) {
      changed = new ArrayList<>(this);
    }
    return changed;
  }

  private List<V> resizable() {
    List<V> own = changeable();
    super.modCount++;
    return own;
  }

  @Override
  public V set(int index, V element) {
    return changeable().set(index, element);
  }

  @Override
  public void add(int index, V element) {
    resizable().add(index, element);
  }

  @Override
  public V remove(int index) {
    return resizable().remove(index);
  }

  @Override
  public boolean removeIf(Predicate<? super V> filter) {
    return resizable().removeIf(filter);
  }

  @Override
  protected void removeRange(int from, int to) {
    resizable().subList(from, to).clear();
  }
}
