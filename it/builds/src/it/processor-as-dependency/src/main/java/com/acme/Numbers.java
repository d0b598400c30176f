package com.acme;

import dev.arrowsmith.ArrowUdf;

/** Would compile in silence, and give Spark no function. */
public class Numbers {
  @ArrowUdf
  static long inc(long x) {
    return x + 1;
  }
}
