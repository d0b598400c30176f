package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.runtime.Carried;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table function that adds a column to a table, whatever other columns that has. */
public final class Visits {
  private Visits() {}

  /** The only column that the function reads. */
  public record Event(@Nullable Instant at) {}

  /** The column that it adds. */
  public record Session(@Nullable Long session) {}

  /**
   * Numbers the sessions of each group from 1. A pause of more than the gap starts a new one, and
   * an event without a time is in none. Call it with ORDER BY at.
   */
  @ArrowUdtf
  public static void sessionize(
      @InputTable Iterator<Carried<Event>> events, Duration gap, Consumer<Carried<Session>> out) {
    long session = 0;
    Instant deadline = Instant.MIN;
    while (events.hasNext()) {
      Carried<Event> event = events.next();
      Instant at = event.value().at();
      if (at != null) {
        session += at.isAfter(deadline) ? 1 : 0;
        deadline = at.plus(gap);
      }
      out.accept(event.with(new Session(at == null ? null : session)));
    }
  }
}
