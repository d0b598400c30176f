package dev.arrowsmith.it.differential;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.it.support.UserCode;
import dev.arrowsmith.spark.Arrowsmith;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A random table, random functions over its columns, and their twins as plain UDFs. */
final class RandomFunctions {
  /** So many of the columns, after the first, have aggregates and table functions too. */
  static final int GROUPED_COLUMNS = 3;

  private static final int COLUMNS = 10;
  private static final String IMPORTS =
      "import dev.arrowsmith.*; import java.util.*; import java.util.function.*;"
          + " import java.util.stream.*; import org.apache.arrow.vector.*;";
  private static final int ROWS = 90;

  final List<RandomType> columns = new ArrayList<>();
  final List<Signature> digests = new ArrayList<>();
  private final List<String> members = new ArrayList<>();
  private final Random random;

  /** A function of some columns. It is called on a NULL only where that is {@code nullable}. */
  record Signature(String name, List<Integer> columns, List<Boolean> nullable, boolean strict)
      implements Serializable {
    Object plainCall(Row arguments, boolean mayThrow) {
      Object[] values = IntStream.range(0, arguments.size()).mapToObj(arguments::get).toArray();
      boolean skipped =
          IntStream.range(0, values.length).anyMatch(i -> values[i] == null && !nullable.get(i));
      return skipped ? null : Digest.of(strict && mayThrow, values);
    }
  }

  RandomFunctions(Random random) {
    this.random = random;
    members.add("@interface Nullable {}");
    // The first column is the type that results feed back into.
    columns.add(new RandomType("long", "bigint", true, r -> (long) r.nextInt(12)));
    while (columns.size() < COLUMNS) {
      columns.add(RandomType.of(random, 3, members));
    }
    for (int i = 0; i < COLUMNS; i++) {
      RandomType type = columns.get(i);
      members.add(
          "@ArrowUdf(volatility = %s) @SqlType(\"%s\") static %s fz_same%s(%3$s x) { return x; }"
              .formatted(volatility(), type.sql(), type.java(), i));
      addDigest(List.of(i));
      addDigest(random.ints(2 + random.nextInt(2), 0, COLUMNS).boxed().toList());
      addDigest(List.of(0));
    }
    for (int i = 1; i <= GROUPED_COLUMNS; i++) {
      members.add(GroupFunctions.over(i, columns.get(i)));
      digests.add(new Signature("lone" + i, List.of(i), List.of(false), false));
      members.add(
          "@ArrowUdf static long fz_lone%s(%s x) { return Digest.of(false, (Object) x); }"
              .formatted(i, columns.get(i).java()));
    }
    for (boolean strict : List.of(true, false, false, false)) {
      Signature batch = new Signature("batch" + digests.size(), List.of(0), List.of(true), strict);
      digests.add(batch);
      members.add(
          "@ArrowUdf static void fz_%s(BigIntVector x, @Out BigIntVector out) { Digest.ofBatch(%s, x, out); }"
              .formatted(batch.name(), strict));
    }
  }

  private String volatility() {
    return random.nextBoolean() ? "Volatility.PURE" : "Volatility.INFERRED";
  }

  private void addDigest(List<Integer> used) {
    List<Boolean> nullable = used.stream().map(column -> random.nextInt(3) == 0).toList();
    Signature signature =
        new Signature("digest" + digests.size(), used, nullable, random.nextInt(8) == 0);
    digests.add(signature);
    List<String> parameters = new ArrayList<>();
    for (int i = 0; i < used.size(); i++) {
      RandomType type = columns.get(used.get(i));
      parameters.add(
          (nullable.get(i) ? "@Nullable " + type.boxed().java() : type.java()) + " p" + i);
    }
    String arguments =
        IntStream.range(0, used.size()).mapToObj(i -> "(Object) p" + i).collect(joining(", "));
    members.add(
        "@ArrowUdf(volatility = %s) static long fz_%s(%s) { return Digest.of(%s, %s); }"
            .formatted(
                volatility(),
                signature.name(),
                String.join(", ", parameters),
                signature.strict(),
                arguments));
  }

  /** Compiles the functions, and registers them and their plain twins. */
  void register(SparkSession spark, Path folder) {
    // A job outside SQL, such as schema inference, puts every session's jars in one class loader.
    String name = "Fuzzed" + random.nextInt(Integer.MAX_VALUE);
    String source =
        "package com.acme; %s import %s; class %s {\n%s\n}"
            .formatted(IMPORTS, Digest.class.getName(), name, String.join("\n", members));
    spark.addArtifact(UserCode.jar(folder, Map.of(name, source)).toString());
    Arrowsmith.register(spark);
    for (Spelling spelling : List.of(Spelling.PLAIN, Spelling.LENIENT)) {
      String prefix = spelling.prefix;
      boolean mayThrow = spelling == Spelling.PLAIN;
      for (Signature digest : digests) {
        spark
            .udf()
            .register(
                prefix + digest.name(),
                (UDF1<Row, Object>) row -> digest.plainCall(row, mayThrow),
                DataTypes.LongType);
      }
      for (int i = 0; i < COLUMNS; i++) {
        spark
            .udf()
            .register(
                prefix + "same" + i,
                (UDF1<Row, Object>) row -> row.get(0),
                DataType.fromDDL(columns.get(i).sql()));
      }
    }
  }

  /** Random rows, with a unique {@code id} before the columns {@code c0}, {@code c1} and so on. */
  Dataset<Row> table(SparkSession spark) {
    String ddl =
        IntStream.range(0, COLUMNS)
            .mapToObj(i -> ", c" + i + " " + columns.get(i).sql())
            .collect(joining());
    List<Row> rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                id ->
                    RowFactory.create(
                        Stream.concat(
                                Stream.of((long) id),
                                columns.stream().map(c -> c.boxed().value(random)))
                            .toArray()))
            .toList();
    return spark.createDataFrame(rows, StructType.fromDDL("id long" + ddl));
  }
}
