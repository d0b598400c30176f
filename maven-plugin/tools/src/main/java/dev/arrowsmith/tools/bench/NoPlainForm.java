package dev.arrowsmith.tools.bench;

/** The method cannot be the body of a plain UDF. The message says why, in a few words. */
final class NoPlainForm extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NoPlainForm(String reason) {
    super(reason);
  }
}
