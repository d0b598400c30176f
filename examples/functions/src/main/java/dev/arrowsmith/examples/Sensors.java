package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.runtime.Utf8View;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table function on each row of a table. */
public final class Sensors {
  private static final double CRITICAL_CELSIUS = 35;

  private Sensors() {}

  /** The id is a view, so that only the few that are reported are decoded. */
  public record Reading(@Nullable Utf8View sensorId, @Nullable Double tempC) {}

  /** A reading that is too hot. */
  public record Alert(@Nullable String sensorId, double tempF, String status) {}

  /** Reports the readings above a threshold in Celsius. */
  @ArrowUdtf
  public static void hotReadings(
      @InputTable Reading readings, double threshold, Consumer<Alert> out) {
    Double celsius = readings.tempC();
    if (celsius != null && celsius > threshold) {
      String status = celsius > CRITICAL_CELSIUS ? "CRITICAL" : "WARNING";
      out.accept(
          new Alert(Objects.toString(readings.sensorId(), null), celsius * 1.8 + 32, status));
    }
  }
}
