package dev.arrowsmith.runtime;

import static java.util.Objects.requireNonNull;

/** A row of no table, which {@code identity} tells from others. */
record DetachedRow<R>(R value, Object identity) implements Carried<R> {
  DetachedRow {
    requireNonNull(value, "A carried row's value cannot be null");
  }

  @Override
  public <O> Carried<O> with(O other) {
    return new DetachedRow<>(other, identity);
  }

  @Override
  public String toString() {
    return "Carried[" + value + "]";
  }
}
