package dev.arrowsmith.tools;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table whose rows appear as they are worked out, one for each function. */
public final class ProgressTable {
  private final PrintStream out;
  private final String format;
  private final List<Overload> overloads;
  private final List<String> failures = new ArrayList<>();
  private int done;

  /**
   * Prints the heading.
   *
   * @param columns the format of the cells that follow a function's label
   */
  public ProgressTable(
      PrintStream out, List<Overload> overloads, String columns, Object... headings) {
    int width =
        overloads.stream()
            .mapToInt(each -> each.label(overloads).length())
            .reduce("function".length(), Math::max);
    this.out = out;
    this.overloads = overloads;
    int digits = Integer.toString(overloads.size()).length();
    this.format = "%" + (2 * digits + 1) + "s  %-" + width + "s  " + columns;
    print("", "function", headings);
  }

  public void add(Overload overload, Object... cells) {
    print(++done + "/" + overloads.size(), overload.label(overloads), cells);
  }

  /** Keeps {@code reason}, which follows the function's label, for the end. */
  public void addFailure(Overload overload, String reason) {
    failures.add(overload.label(overloads) + reason);
  }

  /** Fails with every reason that was kept, under a heading that ends in {@code outcome}. */
  public void requireNoFailure(String outcome) {
    if (!failures.isEmpty()) {
      throw new ToolFailure(
          "%d of %d functions %s.\n\n%s\n"
              .formatted(
                  failures.size(), overloads.size(), outcome, String.join("\n\n", failures)));
    }
  }

  private void print(String progress, String label, Object[] cells) {
    Object[] all = Stream.concat(Stream.of(progress, label), Stream.of(cells)).toArray();
    out.println(String.format(Locale.ROOT, format, all).stripTrailing());
  }
}
