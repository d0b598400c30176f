package dev.arrowsmith.it.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.RowFactory;

/** A random type of the table: its Java and SQL spellings, and a source of its values. */
record RandomType(String java, String sql, boolean primitive, Function<Random, Object> values) {
  private static final List<String> WORDS = List.of("", "a", "Straße", "😀", "x".repeat(70), "a ");

  private static final List<RandomType> LEAVES =
      List.of(
          new RandomType("boolean", "boolean", true, Random::nextBoolean),
          new RandomType("byte", "tinyint", true, r -> (byte) (r.nextInt(5) * 63)),
          new RandomType("short", "smallint", true, r -> (short) (r.nextInt(5) * 16383)),
          new RandomType("int", "int", true, r -> r.nextInt(9) - 4),
          new RandomType("long", "bigint", true, r -> r.nextBoolean() ? r.nextLong() : 7L),
          new RandomType("float", "float", true, r -> pick(r, List.of(0f, -0f, Float.NaN, 1.5f))),
          new RandomType(
              "double", "double", true, r -> pick(r, List.of(0d, -0d, Double.NaN, 2.5, 1e300))),
          new RandomType("String", "string", false, r -> pick(r, WORDS)),
          new RandomType("String", "string", false, r -> "s" + r.nextInt(1000)),
          new RandomType("byte[]", "binary", false, r -> pick(r, WORDS).getBytes(UTF_8)),
          new RandomType(
              "java.time.LocalDate",
              "date",
              false,
              r -> LocalDate.ofEpochDay(r.nextInt(9) * 999L - 999)),
          new RandomType(
              "java.time.Instant",
              "timestamp",
              false,
              r -> Instant.ofEpochSecond(r.nextInt(5) - 2, r.nextInt(3) * 1000L)),
          new RandomType("UUID", "string", false, r -> new UUID(r.nextInt(3), -1).toString()),
          new RandomType(
              "java.math.BigInteger",
              "decimal(38,0)",
              false,
              r ->
                  new BigDecimal(
                      BigInteger.valueOf(r.nextInt(5) - 2).shiftLeft(r.nextInt(2) * 99))),
          new RandomType(
              "java.time.ZonedDateTime",
              "timestamp",
              false,
              r -> Instant.ofEpochSecond(r.nextInt(5))),
          new RandomType(
              "Set<String>",
              "array<string>",
              false,
              r -> scala.jdk.javaapi.CollectionConverters.asScala(WORDS.subList(r.nextInt(7), 6))),
          new RandomType(
              "java.time.Duration",
              "interval day to second",
              false,
              r -> Duration.ofMillis(r.nextInt(7) - 3)),
          new RandomType(
              "java.math.BigDecimal",
              "decimal(9,2)",
              false,
              r -> BigDecimal.valueOf(r.nextInt(9) * 1111L - 99, 2)),
          new RandomType(
              "java.math.BigDecimal",
              "decimal(30,4)",
              false,
              r -> new BigDecimal(BigInteger.valueOf(r.nextInt(9) - 4).shiftLeft(70), 4)));

  static final RandomType NUMBER =
      new RandomType("long", "bigint", true, r -> (long) r.nextInt(12));
  static final RandomType TEXT = new RandomType("String", "string", false, r -> pick(r, WORDS));

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * A type nested at most {@code depth} deep. Its records and beans are added to {@code
   * declarations}. It has no bean or converter if it {@code isForState}.
   */
  static RandomType of(Random random, int depth, boolean isForState, List<String> declarations) {
    if (!isForState && depth > 0 && random.nextInt(8) == 0) {
      RandomType held = of(random, depth - 1, false, declarations).boxed();
      return new RandomType(
          "Held<" + held.java + ">",
          "struct<value:" + held.sql + ">",
          false,
          r -> RowFactory.create(held.value(r)));
    }
    int shape = depth == 0 ? 0 : random.nextInt(8);
    if (shape < 4) {
      return pick(random, LEAVES);
    }
    RandomType first = of(random, depth - 1, isForState, declarations);
    if (shape == 4 && !first.java.equals("byte")) {
      return new RandomType(
          first.java + "[]", "array<" + first.sql + ">", false, r -> seq(r, first));
    } else if (shape < 6) {
      return first.inList();
    } else if (shape == 6) {
      return first.inMap();
    }
    RandomType second = of(random, depth - 1, isForState, declarations).boxed();
    String name = "R" + declarations.size();
    String form =
        isForState || random.nextBoolean()
            ? "public record %s(%s first, %s second) {}"
            : "public static class %s implements Digest.Bean { public %s first; public %s second; }";
    String last = random.nextInt(3) == 0 ? "Optional<" + second.java + ">" : second.java;
    declarations.add(form.formatted(name, first.java, last));
    return new RandomType(
        name,
        "struct<first:%s,second:%s>".formatted(first.sql, second.sql),
        false,
        r -> RowFactory.create(first.value(r), second.value(r)));
  }

  RandomType inList() {
    return new RandomType(
        "java.util.List<" + boxed().java + ">", "array<" + sql + ">", false, r -> seq(r, boxed()));
  }

  RandomType inMap() {
    return new RandomType(
        "java.util.Map<String, " + boxed().java + ">",
        "map<string," + sql + ">",
        false,
        r -> map(r, boxed()));
  }

  /** The type of a batch function's parameter. */
  String vector() {
    return "@SqlType(\"%s\") FieldVector".formatted(sql);
  }

  boolean isNested() {
    return sql.contains("<");
  }

  RandomType boxed() {
    String box =
        java.equals("int") ? "Integer" : Character.toUpperCase(java.charAt(0)) + java.substring(1);
    return primitive ? new RandomType(box, sql, false, values) : this;
  }

  /** A value as a {@code Row} holds it; sometimes null, unless the Java type is primitive. */
  Object value(Random random) {
    return !primitive && random.nextInt(6) == 0 ? null : values.apply(random);
  }

  private static Object seq(Random random, RandomType element) {
    return scala.jdk.javaapi.CollectionConverters.asScala(
        Stream.generate(() -> element.value(random)).limit(random.nextInt(4)).toList());
  }

  private static Object map(Random random, RandomType mapped) {
    Map<String, Object> entries = new LinkedHashMap<>();
    IntStream.range(0, random.nextInt(3))
        .forEach(i -> entries.put(pick(random, WORDS), mapped.value(random)));
    return scala.jdk.javaapi.CollectionConverters.asScala(entries);
  }
}
