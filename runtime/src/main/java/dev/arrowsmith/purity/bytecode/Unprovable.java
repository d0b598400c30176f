package dev.arrowsmith.purity.bytecode;

/** Ends the check of one instruction. The message completes the sentence "The function ...". */
public final class Unprovable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Unprovable(String finding) {
    super(finding, null, false, false);
  }
}
