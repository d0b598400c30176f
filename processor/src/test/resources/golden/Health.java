package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import java.util.List;
import java.util.regex.Pattern;

public final class Health {
  record Reading(String unitName, double value) {}

  /** Body mass index, in {@code kg/m²}. */
  @ArrowUdf
  public static double bmi(double weightKg, double heightM) {
    return weightKg / (heightM * heightM);
  }

  @ArrowUdf
  static List<Reading> inUnit(List<Reading> readings, @Const Pattern unit) {
    return readings.stream().filter(r -> unit.matcher(r.unitName()).matches()).toList();
  }
}
