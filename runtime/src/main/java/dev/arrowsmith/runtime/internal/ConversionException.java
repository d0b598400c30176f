package dev.arrowsmith.runtime.internal;

/** Carries what a user's converter or bean threw to the call site, which reports the cause. */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConversionException(String field, Throwable cause) {
    super("while converting " + field, cause);
  }
}
