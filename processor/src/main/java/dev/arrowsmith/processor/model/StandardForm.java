package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The table of the JDK's classes that have a converter built in. */
public enum StandardForm {
  UUID(java.util.UUID.class, String.class, "$forms:T.uuid(value, field)", "value.toString()"),
  BIG_INTEGER(
      BigInteger.class, BigDecimal.class, "value.toBigIntegerExact()", "new $stored:T(value)"),
  OFFSET_TIME(
      OffsetDateTime.class,
      Instant.class,
      "$own:T.ofInstant(value, " + Conversion.ZONE + ")",
      "value.toInstant()"),
  ZONED_TIME(
      ZonedDateTime.class,
      Instant.class,
      "value.atZone(" + Conversion.ZONE + ")",
      "value.toInstant()"),
  /** It is stored as its type argument. */
  OPTIONAL(Optional.class, Object.class, "$own:T.ofNullable(value)", "value.orElse(null)"),
  OPTIONAL_INT(
      OptionalInt.class,
      Integer.class,
      "$own:T.of(value)",
      "value.isPresent() ? value.getAsInt() : null"),
  OPTIONAL_LONG(
      OptionalLong.class,
      Long.class,
      "$own:T.of(value)",
      "value.isPresent() ? value.getAsLong() : null"),
  OPTIONAL_DOUBLE(
      OptionalDouble.class,
      Double.class,
      "$own:T.of(value)",
      "value.isPresent() ? value.getAsDouble() : null");

  private final Class<?> own;
  private final Class<?> stored;
  private final String fromStored;
  private final String toStored;

  StandardForm(Class<?> own, Class<?> stored, String fromStored, String toStored) {
    this.own = own;
    this.stored = stored;
    this.fromStored = fromStored;
    this.toStored = toStored;
  }

  /** The form of the class with this qualified name. */
  public static Optional<StandardForm> of(String className) {
    return Stream.of(values()).filter(form -> form.own.getName().equals(className)).findFirst();
  }

  public Class<?> stored() {
    return stored;
  }

  /** An expression for what NULL becomes, if that is not null. */
  public Optional<CodeBlock> empty() {
    return compareTo(OPTIONAL) < 0 ? Optional.empty() : Optional.of(code("$own:T.empty()"));
  }

  public CodeBlock fromStored() {
    return code(fromStored);
  }

  public CodeBlock toStored() {
    return code(toStored);
  }

  private CodeBlock code(String template) {
    ClassName forms = ClassName.get("dev.arrowsmith.runtime.spi", "JavaForms");
    return CodeBlock.builder()
        .addNamed(template, Map.of("own", own, "stored", stored, "forms", forms))
        .build();
  }
}
