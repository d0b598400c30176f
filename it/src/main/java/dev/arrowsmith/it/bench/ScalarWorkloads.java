package dev.arrowsmith.it.bench;

import dev.arrowsmith.examples.Numbers;
import java.util.List;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;

/** Row functions. Their Python peers are in {@code scalar_peers.py}. */
final class ScalarWorkloads {
  private static final Table NUMBERS =
      Table.of(
          "numbers", "pmod(xxhash64(id), 1000000) AS a", "pmod(xxhash64(id, 1), 1000000) AS b");

  private ScalarWorkloads() {}

  static List<Workload> all() {
    String query = "SELECT bit_xor(f(a, b)) FROM numbers";
    UDF2<Long, Long, Long> plain = Numbers::multiply;
    return List.of(
        new Workload("multiply", "`a * b`", NUMBERS)
            .charted()
            .with(
                Contender.sql("auto", "SELECT bit_xor(multiply(a, b)) FROM numbers")
                    .ours()
                    .planLacks("UDF"),
                Contender.sql("built-in", "SELECT bit_xor(a * b) FROM numbers"),
                Contender.sql("plain UDF", query)
                    .after(spark -> spark.udf().register("f", plain, DataTypes.LongType)),
                Contender.sql("Comet", query)
                    .after(spark -> spark.udf().register("f", plain, DataTypes.LongType))
                    .onComet(),
                Contender.python("arrow_udf", "scalar_peers.multiply_arrow", query)
                    .planHas("ArrowEvalPython"))
            .target(Target.atMost("auto", 1.05, "built-in")));
  }
}
