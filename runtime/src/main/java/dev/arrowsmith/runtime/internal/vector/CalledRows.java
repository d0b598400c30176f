package dev.arrowsmith.runtime.internal.vector;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.VectorReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The rule that a NULL skips a call, for arguments that come in vectors. */
public final class CalledRows {
  private CalledRows() {}

  /** A bit for each row in which no NULL skips the call. */
  public static long[] select(List<Parameter> columns, VectorReader[] arguments, int rows) {
    long[] selected = new long[(int) ((rows + 63L) >>> 6)];
    if (rows > 0) {
      Arrays.fill(selected, -1L);
      selected[selected.length - 1] &= -1L >>> -rows;
    }
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = columns.get(i);
      if (!parameter.isNullable() || parameter.isVariadic()) {
        for (int word = 0; word < selected.length; word++) {
          selected[word] &= arguments[i].validityWord(word);
        }
      }
      if (!parameter.isNullable() && parameter.isVariadic()) {
        skipNullElements(arguments[i], selected, rows);
      }
    }
    return selected;
  }

  /** The numbers of the rows in which no NULL skips the call. */
  public static int[] numbers(List<Parameter> columns, VectorReader[] arguments, int rows) {
    return BitSet.valueOf(select(columns, arguments, rows)).stream().toArray();
  }

  private static void skipNullElements(VectorReader lists, long[] selected, int rows) {
    for (int row = 0; row < rows; row++) {
      for (int i = lists.start(row); i < lists.start(row + 1); i++) {
        if (lists.child(0).isNull(i)) {
          selected[row >>> 6] &= ~(1L << row);
        }
      }
    }
  }
}
