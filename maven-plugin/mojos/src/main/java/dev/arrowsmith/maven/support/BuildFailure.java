package dev.arrowsmith.maven.support;

/** A mistake in the user's project. The message names the cause and the fix. */
public final class BuildFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BuildFailure(String message) {
    super(message);
  }
}
