package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A Java type that is not made of others: the class of a SQL type, or another form of its text.
 * Each exists once, so {@code ==} compares them.
 */
public final class Leaf {
  private static final Map<String, Leaf> BY_CLASS =
      Kind.leaves()
          .filter(kind -> kind != Kind.VARIANT)
          .collect(Collectors.toMap(kind -> kind.javaClass().getTypeName(), Leaf::new));

  public static final Leaf ENUM = new Leaf(Kind.STRING, "Enum");
  public static final Leaf ANY = new Leaf(Kind.ANY);
  public static final Leaf VIEW = new Leaf(Kind.STRING, "View");
  public static final Leaf VARIANT = new Leaf(Kind.VARIANT);

  /** The classes that the type table does not give. */
  private static final Map<String, Leaf> OTHERS =
      Map.of(
          "dev.arrowsmith.runtime.Utf8View",
          VIEW,
          "org.apache.spark.types.variant.Variant",
          VARIANT);

  public static final Leaf STRING = of(TypeName.get(String.class)).orElseThrow();
  public static final Leaf BINARY = of(TypeName.get(byte[].class)).orElseThrow();
  public static final Leaf DECIMAL = of(TypeName.get(Kind.DECIMAL.javaClass())).orElseThrow();

  /** SQL sees these through a converter, which would not give them back as they were. */
  private static final Map<String, Leaf> ONLY_IN_STATE =
      Map.of(
          "java.util.UUID", new Leaf(Kind.STRING, "Uuid"),
          "java.math.BigInteger", new Leaf(Kind.DECIMAL, "BigInteger"),
          "java.time.OffsetDateTime", new Leaf(Kind.TIMESTAMP, "OffsetDateTime"),
          "java.time.ZonedDateTime", new Leaf(Kind.TIMESTAMP, "ZonedDateTime"));

  private final Kind sql;
  private final String name;

  private Leaf(Kind sql) {
    this(sql, sql.time == null ? sql.storage.accessor : sql.time.name());
  }

  private Leaf(Kind sql, String name) {
    this.sql = sql;
    this.name = name;
  }

  /** The leaf for a Java type other than an enum. A primitive shares that of its box. */
  public static Optional<Leaf> of(TypeName type) {
    String name = type.box().toString();
    return Optional.ofNullable(BY_CLASS.getOrDefault(name, OTHERS.get(name)));
  }

  /** The same for a value in an aggregate's state. */
  public static Optional<Leaf> ofState(TypeName type) {
    return of(type).or(() -> Optional.ofNullable(ONLY_IN_STATE.get(type.toString())));
  }

  /** The class from which Spark infers exactly {@code kind}, if there is one. */
  public static Optional<TypeName> inferable(Kind kind) {
    return kind.isComplete() && kind != Kind.VARIANT
        ? Optional.of(TypeName.get(kind.javaClass()))
        : Optional.empty();
  }

  public Kind sql() {
    return sql;
  }

  /** What the methods and the layout of stored state call it. Checkpoints depend on this. */
  public String storedName() {
    return name;
  }

  /** What readers call the value that it is made from, such as {@code Long} or {@code View}. */
  public String plain() {
    return this == VIEW ? name : sql.storage.accessor;
  }

  public boolean isTime() {
    return sql.time != null;
  }

  /** The method of the runtime's {@code Values} that makes a time of its stored number. */
  public String timeFactory() {
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** Whether Java values that differ can be one SQL value. */
  public boolean mergesValues() {
    return this == DECIMAL || this == ANY || this == BINARY || (isTime() && sql != Kind.DATE);
  }
}
