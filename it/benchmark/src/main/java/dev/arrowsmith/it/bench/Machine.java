package dev.arrowsmith.it.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Says what the figures were measured on. */
final class Machine {
  private Machine() {}

  static String describe() {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return "Spark %s, JDK %s, %s on %s, %d cores, %d GiB"
        .formatted(
            Launcher.SPARK_VERSION,
            System.getProperty("java.version"),
            System.getProperty("os.name"),
            processor(),
            Runtime.getRuntime().availableProcessors(),
            Math.round(memory / (double) (1 << 30)));
  }

  private static String processor() {
    String architecture = System.getProperty("os.arch");
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip() + " (" + architecture + ")")
          .findFirst()
          .orElse(architecture);
    } catch (IOException notLinux) {
      return architecture;
    }
  }
}
