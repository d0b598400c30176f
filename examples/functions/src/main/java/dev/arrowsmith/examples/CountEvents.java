package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the events of each type in a group. */
@ArrowUdtf
public final class CountEvents {
  /** The one column that is read. */
  public record Event(@Nullable String eventType) {}

  /** How often a type occurred. */
  public record Count(@Nullable String eventType, int count) {}

  private final Map<@Nullable String, Integer> counts = new LinkedHashMap<>();

  /** Sees each row of the group. */
  public void eval(@InputTable Event events) {
    counts.merge(events.eventType(), 1, Integer::sum);
  }

  /** Follows the group's last row. */
  public void terminate(Consumer<Count> out) {
    counts.forEach((type, count) -> out.accept(new Count(type, count)));
  }
}
