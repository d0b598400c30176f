package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Out;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.arrow.vector.Float8Vector;
import org.jspecify.annotations.Nullable;

/** Scalar functions: on primitives, on rows, with a constant, on an instance, on batches. */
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

  @ArrowUdf
  Map<LocalDate, Integer> visits(Map<LocalDate, Integer> known, @Nullable LocalDate day) {
    return day == null ? known : Map.of(day, 1);
  }

  @ArrowUdf
  static void pounds(Float8Vector kilograms, @Out Float8Vector out) {
    for (int row = 0; row < kilograms.getValueCount(); row++) {
      if (!kilograms.isNull(row)) {
        out.set(row, kilograms.get(row) * 2.2046);
      }
    }
  }
}
