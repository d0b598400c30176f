package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.ConversionException;
import dev.arrowsmith.runtime.internal.ValueException;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Helps generated code with the Java types that stand for others: converted ones, and beans. */
public final class JavaForms {
  private static final String UUID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

  private JavaForms() {}

  /** Unlike {@link UUID#fromString}, it refuses signs, and groups that are too short or long. */
  public static UUID uuid(String text, String field) {
    boolean fits = text.length() == UUID_SHAPE.length();
    for (int i = 0; fits && i < text.length(); i++) {
      char next = text.charAt(i);
      fits = UUID_SHAPE.charAt(i) == '-' ? next == '-' : HexFormat.isHexDigit(next);
    }
    if (!fits) {
      throw new ValueException(field + " is not a UUID of the form " + UUID_SHAPE, text);
    }
    return UUID.fromString(text);
  }

  /** Fails if a map has lost some of the {@code size} entries that were put into it. */
  public static void requireAll(Map<?, ?> entries, int size, String field) {
    if (entries.size() != size) {
      throw new ValueException(field + " has two map keys that are equal in Java");
    }
  }

  /** Returns what a converter has made of a row that a table function emitted. */
  public static <T> T row(@Nullable T converted) {
    if (converted == null) {
      throw new ValueException("toSql returned null for a whole row");
    }
    return converted;
  }

  /** What to throw when the user's code has failed to convert {@code field}. */
  public static RuntimeException failure(Throwable cause, String field) {
    if (cause instanceof VirtualMachineError fatal) {
      throw fatal;
    }
    return new ConversionException(field, cause);
  }

  /** Calls a getter that declares exceptions. */
  public static <T> T get(CallSite.SetUp<T> getter, String field) {
    try {
      return getter.build();
    } catch (Throwable cause) {
      throw failure(cause, field);
    }
  }
}
