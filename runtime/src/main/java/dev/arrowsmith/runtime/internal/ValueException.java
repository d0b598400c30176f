package dev.arrowsmith.runtime.internal;

import org.jspecify.annotations.Nullable;

/**
 * A value that cannot pass between SQL and Java. The value is kept out of the message, and out of
 * the serialized form, because logs travel further than data.
 */
public final class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Object value;

  public ValueException(String problem) {
    this(problem, null);
  }

  public ValueException(String problem, @Nullable Object value) {
    super(problem);
    this.value = value;
  }

  /** The same refusal, naming its column. */
  public ValueException inColumn(String column) {
    return new ValueException("in the column " + column + ", " + getMessage(), value);
  }

  public @Nullable Object value() {
    return value;
  }
}
