package com.acme;

import dev.arrowsmith.ArrowUdf;

/** One of two builds of this class. */
public class Flavour {
  @ArrowUdf
  static String season(long pinches) {
    return pinches + " pepper";
  }
}
