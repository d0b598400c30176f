package com.acme;

import dev.arrowsmith.ArrowUdf;

/** Takes the name of a dependency's function. */
public class Library {
  @ArrowUdf
  static long next(long x) {
    return x + 2;
  }
}
