package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.runtime.Carried;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.spark.types.variant.Variant;

/** Types that Python has no plain twin of. */
public final class OwnTypes {
  /** A bean. */
  public static class Parcel {
    public double weightKg;
  }

  record Amount(int v) {}

  record Twice(int twice) {}

  private OwnTypes() {}

  @ArrowUdf
  static <T> T firstOr(List<T> items, T fallback) {
    return items.isEmpty() ? fallback : items.get(0);
  }

  @ArrowUdf
  static LocalTime hourLater(LocalTime at) {
    return at.plusHours(1);
  }

  @ArrowUdf
  static int fieldCount(Variant document) {
    return document.objectSize();
  }

  @ArrowUdf
  static int uuidVersion(Optional<UUID> id) {
    return id.map(UUID::version).orElse(0);
  }

  @ArrowUdf
  static double grams(Parcel parcel) {
    return 1000 * parcel.weightKg;
  }

  @ArrowUdtf
  static void withTwice(@InputTable Carried<Amount> row, Consumer<Carried<Twice>> out) {
    out.accept(row.with(new Twice(2 * row.value().v())));
  }
}
