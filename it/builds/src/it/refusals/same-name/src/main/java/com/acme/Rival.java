package com.acme;

import dev.arrowsmith.ArrowUdf;

/** Takes the name of a dependency's function. */
public class Rival {
  @ArrowUdf
  static long inc(long x) {
    return x + 2;
  }
}
