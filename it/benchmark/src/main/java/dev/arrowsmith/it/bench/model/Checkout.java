package dev.arrowsmith.it.bench.model;

import java.nio.file.Path;

/** Where the project's files are. */
public final class Checkout {
  public static final Path ROOT =
      Path.of(System.getProperty("arrowsmith.root", ".")).toAbsolutePath();

  private Checkout() {}
}
