package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import org.jspecify.annotations.Nullable;

/** Functions of body measurements. */
public final class Health {
  private Health() {}

  /** Body mass index, or NULL unless the height is positive. */
  @ArrowUdf
  public static @Nullable Double bmi(double kg, double m) {
    return m > 0 ? kg / (m * m) : null;
  }
}
