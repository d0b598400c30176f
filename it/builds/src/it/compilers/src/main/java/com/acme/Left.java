package com.acme;

import dev.arrowsmith.ArrowUdf;

/** Its record's components are not in alphabetical order. */
public class Left {
  record R(int z, int a) {}

  static class Inner {
    /** Swaps the fields. */
    @ArrowUdf
    static R swapped(R r) {
      return new R(r.a(), r.z());
    }

    @ArrowUdf
    static long after(long x) {
      return x + 1;
    }
  }
}
