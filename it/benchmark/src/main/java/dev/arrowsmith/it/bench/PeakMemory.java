package dev.arrowsmith.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Watches the memory of a process and its descendants. Needs Linux. */
final class PeakMemory {
  private static final long SAMPLE_MILLIS = 50;
  // Proportional set size counts once the pages that forked Python workers share.
  private static final Pattern PSS = Pattern.compile("^Pss:\\s+(\\d+) kB", Pattern.MULTILINE);

  private PeakMemory() {}

  /** The most MiB that the tree holds until {@code work} is done. */
  static double during(Future<?> work, ProcessHandle root) {
    long peak = 0;
    do {
      LockSupport.parkNanos(Duration.ofMillis(SAMPLE_MILLIS).toNanos());
      long now =
          Stream.concat(Stream.of(root), root.descendants()).mapToLong(PeakMemory::kibibytes).sum();
      peak = Math.max(peak, now);
    } while (!work.isDone());
    return peak / 1024.0;
  }

  static boolean isAvailable() {
    return kibibytes(ProcessHandle.current()) > 0;
  }

  private static long kibibytes(ProcessHandle process) {
    try {
      Matcher size =
          PSS.matcher(Files.readString(Path.of("/proc/" + process.pid(), "smaps_rollup")));
      return size.find() ? Long.parseLong(size.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
