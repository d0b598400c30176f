package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import java.util.regex.Pattern;

/** Scalar functions. */
public final class Health {
  private Health() {}

  /** Body mass index. */
  @ArrowUdf
  public static double bmi(double weightKg, double heightM) {
    return weightKg / (heightM * heightM);
  }

  /** Whether a note contains a match of a regular expression. */
  @ArrowUdf
  public static boolean mentions(String note, @Const Pattern pattern) {
    return pattern.matcher(note).find();
  }
}
