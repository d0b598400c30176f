package dev.arrowsmith.runtime;

/**
 * A value that stands for a whole row of a table function's input. A function that emits {@code
 * Carried<O>} gives all of its table's columns, followed by those of {@code O}. One that emits
 * {@code Carried<?>} gives the table's columns alone.
 *
 * <p>A row may be kept until its group ends, and be emitted any number of times. Two are equal if
 * they stand for the same input row and have equal values.
 */
public interface Carried<R> {
  /**
   * A new row with no other columns, for calling a function directly in a test. A query or a kernel
   * fails if the function emits one.
   */
  static <R> Carried<R> of(R value) {
    return new DetachedRow<>(value, new Object());
  }

  R value();

  /** The same input row with another value, which is not null. This one stays as it is. */
  <O> Carried<O> with(O value);
}
