package dev.arrowsmith.spark.internal.function;

/** Why some arguments do not fit one signature. It becomes part of an analysis error. */
public final class Mismatch extends Exception {
  private static final long serialVersionUID = 1L;

  public Mismatch(String reason) {
    super(reason, null, false, false);
  }
}
