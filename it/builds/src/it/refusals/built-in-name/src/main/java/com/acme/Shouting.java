package com.acme;

import dev.arrowsmith.ArrowUdf;

/** Takes the name of a built-in. */
public class Shouting {
  @ArrowUdf
  static String upper(String text) {
    return text + "!";
  }
}
