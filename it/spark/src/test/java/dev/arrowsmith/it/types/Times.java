package dev.arrowsmith.it.types;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.Out;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.TimeNanoVector;
import org.jspecify.annotations.Nullable;

/** Functions of every kind on times of day. */
final class Times {
  record Shift(LocalTime start, List<LocalTime> breaks) {}

  private Times() {}

  @ArrowUdf
  static Shift shiftFrom(LocalTime start, @Const @Default("'12:00:00'") LocalTime lunch) {
    return new Shift(start.plusNanos(1999), List.of(lunch));
  }

  @ArrowUdf
  static LocalTime hourLater(LocalTime time) {
    return time.plusHours(1);
  }

  @ArrowUdf
  static long hourLater(long hour) {
    return hour + 1;
  }

  @ArrowUdf
  static void sameTimes(TimeNanoVector times, @Out TimeNanoVector out) {
    for (int row = 0; row < out.getValueCount(); row++) {
      out.copyFrom(row, row, times);
    }
  }

  @ArrowUdf
  static int nanosOf(LocalTime... times) {
    return Stream.of(times).mapToInt(LocalTime::getNano).sum();
  }

  @ArrowUdtf
  static Stream<Shift> shiftsAt(LocalTime... starts) {
    return Stream.of(starts).map(start -> new Shift(start, List.of()));
  }

  @ArrowUdaf
  static final class LatestTime {
    @Nullable LocalTime latest;

    void add(LocalTime time) {
      latest = latest == null || time.isAfter(latest) ? time : latest;
    }

    void merge(LatestTime other) {
      if (other.latest != null) {
        add(other.latest);
      }
    }

    @Nullable LocalTime result() {
      return latest;
    }
  }
}
