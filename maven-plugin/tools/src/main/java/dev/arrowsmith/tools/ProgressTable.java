package dev.arrowsmith.tools;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table whose rows appear as they are worked out, each with its number. */
public final class ProgressTable {
  private final PrintStream out;
  private final String format;
  private final int total;
  private int done;

  /**
   * Prints the heading.
   *
   * @param columns the format of the cells that follow a function's label
   */
  public ProgressTable(PrintStream out, List<String> labels, String columns, Object... headings) {
    int width = labels.stream().mapToInt(String::length).reduce("function".length(), Math::max);
    this.out = out;
    this.total = labels.size();
    this.format =
        "%" + (2 * Integer.toString(total).length() + 1) + "s  %-" + width + "s  " + columns;
    print("", "function", headings);
  }

  public void add(String label, Object... cells) {
    done++;
    print(done + "/" + total, label, cells);
  }

  private void print(String progress, String label, Object[] cells) {
    Object[] all = Stream.concat(Stream.of(progress, label), Stream.of(cells)).toArray();
    out.println(String.format(Locale.ROOT, format, all).stripTrailing());
  }
}
