package dev.arrowsmith.purity;

/**
 * What a function's bytecode shows about it.
 *
 * @param reason the call or field that prevented proof and the path to it; empty if pure
 */
public record Verdict(Kind kind, String reason) {
  /** The three outcomes of the analysis. */
  public enum Kind {
    /** Equal arguments give equal results on every JVM, and a call leaves nothing behind. */
    PURE,
    /** Its result depends on random numbers that it draws. */
    VOLATILE,
    /** Neither could be shown. */
    UNPROVEN
  }
}
