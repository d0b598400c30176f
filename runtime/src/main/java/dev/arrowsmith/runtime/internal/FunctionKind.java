package dev.arrowsmith.runtime.internal;

import java.util.Locale;

/** How a function is called. */
public enum FunctionKind {
  SCALAR,
  AGGREGATE,
  TABLE;

  /** The word for it in descriptors and reports. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
