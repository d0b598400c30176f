package dev.arrowsmith.purity;

/** Ends the check of one instruction. The message completes the sentence "The function ...". */
final class Unprovable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unprovable(String finding) {
    super(finding, null, false, false);
  }
}
