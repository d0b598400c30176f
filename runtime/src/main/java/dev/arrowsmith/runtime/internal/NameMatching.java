package dev.arrowsmith.runtime.internal;

import java.util.List;
import java.util.stream.IntStream;

/** Finds a struct field, column or named argument by its SQL name, or else by its Java name. */
public final class NameMatching {
  private NameMatching() {}

  /** The positions in {@code names} that match: none if missing, several if ambiguous. */
  public static int[] find(List<String> names, String sqlName, String javaName, boolean exactCase) {
    int[] bySqlName = positions(names, sqlName, exactCase);
    return bySqlName.length > 0 ? bySqlName : positions(names, javaName, exactCase);
  }

  private static int[] positions(List<String> names, String wanted, boolean exactCase) {
    return IntStream.range(0, names.size())
        .filter(
            i -> exactCase ? names.get(i).equals(wanted) : names.get(i).equalsIgnoreCase(wanted))
        .toArray();
  }
}
