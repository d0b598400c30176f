package dev.arrowsmith.processor.diagnostic;

import dev.arrowsmith.runtime.internal.type.Ddl;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.stream.Stream;

/** A compile error. Its text says what was found, why that fails, and the fix. */
public interface Message {
  /** The stable code that the error starts with. */
  String name();

  /** The text, with a {@code %s} per argument. */
  String template();

  default String format(Object... arguments) {
    return "["
        + name()
        + "] "
        + template()
            .formatted(
                Stream.of(arguments)
                    .map(value -> value instanceof ValueType type ? Ddl.text(type) : value)
                    .toArray());
  }
}
