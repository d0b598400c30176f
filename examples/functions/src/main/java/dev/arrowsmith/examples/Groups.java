package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Table functions on the groups of one table, and on the matching groups of two. */
public final class Groups {
  private Groups() {}

  /** A value in a series. */
  public record Point(@Nullable Long id, @Nullable Double v) {}

  /** A row of a payroll. */
  public record Employee(
      @Nullable String department,
      @Nullable String name,
      @Nullable Double salary,
      @Nullable Double bonus) {}

  /** A row of the left table. */
  public record Left(@Nullable Long id, @Nullable Double v1) {}

  /** A row of the right table. */
  public record Right(@Nullable Long id, @Nullable String v2) {}

  /** The rows that each table has for one key. */
  public record Counts(long left, long right) {}

  /** Replaces each v by its distance from the group's mean, in sample standard deviations. */
  @ArrowUdtf
  public static void groupZscore(@InputTable List<Point> group, Consumer<Point> out) {
    int count = 0;
    double sum = 0;
    for (Point point : group) {
      if (point.v() != null) {
        count++;
        sum += point.v();
      }
    }
    double mean = sum / count;
    double squares = 0;
    for (Point point : group) {
      if (point.v() != null) {
        squares += (point.v() - mean) * (point.v() - mean);
      }
    }
    double deviation = count < 2 ? 0 : Math.sqrt(squares / (count - 1));
    for (Point point : group) {
      Double v = point.v();
      out.accept(
          new Point(point.id(), v == null || deviation == 0 ? null : (v - mean) / deviation));
    }
  }

  /** Replaces a missing salary by the group's mean, and a missing bonus by 0. */
  @ArrowUdtf
  public static Stream<Employee> fillMissing(@InputTable List<Employee> staff) {
    OptionalDouble known =
        staff.stream()
            .map(Employee::salary)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .average();
    Double mean = known.isPresent() ? known.getAsDouble() : null;
    return staff.stream()
        .map(
            e ->
                new Employee(
                    e.department(),
                    e.name(),
                    e.salary() == null ? mean : e.salary(),
                    Objects.requireNonNullElse(e.bonus(), 0.0)));
  }

  /** Counts the rows of each key in both tables. */
  @ArrowUdtf
  public static void sideCounts(
      @InputTable Iterator<Left> left, @InputTable Iterator<Right> right, Consumer<Counts> out) {
    out.accept(new Counts(count(left), count(right)));
  }

  private static long count(Iterator<?> rows) {
    long count = 0;
    for (; rows.hasNext(); rows.next()) {
      count++;
    }
    return count;
  }
}
