package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.Arrays;
import java.util.Optional;

/** The type table: every Java type that is not made of others. Both paths are written from it. */
public enum Leaf {
  BOOLEAN("java.lang.Boolean", SqlKind.BOOLEAN),
  BYTE("java.lang.Byte", SqlKind.TINYINT),
  SHORT("java.lang.Short", SqlKind.SMALLINT),
  INT("java.lang.Integer", SqlKind.INT),
  LONG("java.lang.Long", SqlKind.BIGINT),
  FLOAT("java.lang.Float", SqlKind.FLOAT),
  DOUBLE("java.lang.Double", SqlKind.DOUBLE),
  STRING("java.lang.String", SqlKind.STRING),
  ENUM("", SqlKind.STRING),
  VIEW("dev.arrowsmith.runtime.Utf8View", SqlKind.STRING),
  BINARY("byte[]", SqlKind.BINARY),
  DECIMAL("java.math.BigDecimal", SqlKind.DECIMAL),
  DATE("java.time.LocalDate", SqlKind.DATE, "date"),
  INSTANT("java.time.Instant", SqlKind.TIMESTAMP, "instant"),
  DATE_TIME("java.time.LocalDateTime", SqlKind.TIMESTAMP_NTZ, "dateTime"),
  DURATION("java.time.Duration", SqlKind.DAY_TIME_INTERVAL, "duration"),
  PERIOD("java.time.Period", SqlKind.YEAR_MONTH_INTERVAL, "period");

  private final String javaName;
  private final SqlKind sql;
  private final String timeFactory;

  Leaf(String javaName, SqlKind sql) {
    this(javaName, sql, "");
  }

  Leaf(String javaName, SqlKind sql, String timeFactory) {
    this.javaName = javaName;
    this.sql = sql;
    this.timeFactory = timeFactory;
  }

  /** The row for a Java type other than an enum. A primitive shares the row of its box. */
  public static Optional<Leaf> of(TypeName type) {
    String name = type.box().toString();
    return Arrays.stream(values()).filter(leaf -> leaf.javaName.equals(name)).findFirst();
  }

  /** The class from which Spark infers exactly {@code kind}, if there is one. */
  public static Optional<TypeName> inferable(SqlKind kind) {
    return Arrays.stream(values())
        .filter(leaf -> leaf.sql == kind && leaf != DECIMAL)
        .findFirst()
        .map(
            leaf ->
                leaf == BINARY ? ArrayTypeName.of(byte.class) : ClassName.bestGuess(leaf.javaName));
  }

  public SqlKind sql() {
    return sql;
  }

  public boolean isTime() {
    return !timeFactory.isEmpty();
  }

  /** The method of the runtime's {@code Values} that makes a time of its stored number. */
  public String timeFactory() {
    return timeFactory;
  }

  /** Whether Java values that differ can be one SQL value. */
  public boolean mergesValues() {
    return this == DECIMAL || this == BINARY || (isTime() && this != DATE);
  }
}
