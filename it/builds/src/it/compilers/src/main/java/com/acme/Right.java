package com.acme;

import dev.arrowsmith.ArrowUdf;
import org.jspecify.annotations.Nullable;

/** Its nested class has the name of another's. */
public class Right {
  static class Inner {
    @ArrowUdf
    static long orZero(@Nullable Long x) {
      return x == null ? 0 : x;
    }
  }
}
