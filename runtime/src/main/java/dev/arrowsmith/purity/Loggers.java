package dev.arrowsmith.purity;

import java.util.regex.Pattern;

/** Recognizes the logging libraries, whose insides have no bearing on a function's result. */
final class Loggers {
  private static final Pattern NAMES =
      Pattern.compile(
          "(org\\.slf4j|org\\.apache\\.(logging|log4j|commons\\.logging)|java\\.util\\.logging)\\..*"
              + "|java\\.lang\\.System\\$Logger.*");

  private Loggers() {}

  static boolean includes(Class<?> type) {
    return NAMES.matcher(type.getName()).matches();
  }
}
