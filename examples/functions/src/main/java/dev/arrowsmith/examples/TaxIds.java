package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.runtime.Utf8View;
import org.jspecify.annotations.Nullable;

/** Checks taxpayer numbers without decoding them. */
public final class TaxIds {
  private static final int[] WEIGHTS = {3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8};

  private TaxIds() {}

  /** Whether the text is a Russian taxpayer number (INN) with the right check digits. */
  @ArrowUdf
  public static boolean validateINN(@Nullable Utf8View inn) {
    if (inn == null || (inn.byteLength() != 10 && inn.byteLength() != 12)) {
      return false;
    }
    for (int i = 0; i < inn.byteLength(); i++) {
      if (inn.byteAt(i) < '0' || inn.byteAt(i) > '9') {
        return false;
      }
    }
    return inn.byteLength() == 10
        ? isCheckDigit(inn, 9)
        : isCheckDigit(inn, 10) && isCheckDigit(inn, 11);
  }

  private static boolean isCheckDigit(Utf8View inn, int position) {
    int sum = 0;
    for (int i = 0; i < position; i++) {
      sum += (inn.byteAt(i) - '0') * WEIGHTS[WEIGHTS.length - position + i];
    }
    return sum % 11 % 10 == inn.byteAt(position) - '0';
  }
}
