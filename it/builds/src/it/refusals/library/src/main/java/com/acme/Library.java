package com.acme;

import dev.arrowsmith.ArrowUdf;

/** A sound function. */
public class Library {
  @ArrowUdf
  static long inc(long x) {
    return x + 1;
  }
}
