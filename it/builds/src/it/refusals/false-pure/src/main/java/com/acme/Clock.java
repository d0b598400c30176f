package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Volatility;

/** Breaks its promise. */
public class Clock {
  @ArrowUdf(volatility = Volatility.PURE)
  static long age(long since) {
    return System.nanoTime() - since;
  }
}
