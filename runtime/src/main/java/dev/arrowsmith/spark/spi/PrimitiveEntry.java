package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entry of a class whose state is all primitive. It keeps one instance that serves every group
 * in turn. The generated subclass adds public methods that Spark's generated code calls unboxed:
 * {@code load(fields)}, then {@code addRow(arguments)} or {@code mergeFields(fields)}, then {@code
 * field0()}, {@code field1()} and so on.
 *
 * @param <S> the user's class
 */
public abstract class PrimitiveEntry<S> extends MergeableEntry<S> {
  /** The state, in the order of its stored form. */
  public abstract List<ValueType.Member> fields();

  /** The result of the loaded fields, as a stored value. */
  public abstract @Nullable Object loadedResult();

  @Override
  public final AggregateForm form() {
    return AggregateForm.PRIMITIVE;
  }

  /** Fails unless a buffer that was stored with {@code tag} holds this class's fields. */
  public final void requireLayout(long tag) {
    stateType().layout().require(tag, site());
  }
}
