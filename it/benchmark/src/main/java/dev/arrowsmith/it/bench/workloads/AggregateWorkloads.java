package dev.arrowsmith.it.bench.workloads;

import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Target;
import dev.arrowsmith.it.bench.model.Workload;
import java.util.List;
import java.util.function.Supplier;

/** Aggregates. Their Python peers are in {@code aggregate_peers.py}. */
final class AggregateWorkloads {
  private static final String OURS = "Arrowsmith";
  private static final String BUILT_IN = "built-in";
  private static final String AGGREGATOR = "Aggregator";
  private static final String PYTHON = "arrow_udf";
  private static final Table READINGS =
      Table.of(
          "weighted_readings",
          "id",
          "int(pmod(xxhash64(id), 1000)) AS k",
          "int(pmod(xxhash64(id), 100000)) AS fine_k",
          "rand(1) AS v",
          "rand(2) AS w",
          "concat('word', pmod(xxhash64(id, 1), 200)) AS word");

  private AggregateWorkloads() {}

  static List<Workload> all() {
    return List.of(
        weightedMean("weighted-mean-all", "Weighted mean, no groups", ""),
        weightedMean("weighted-mean", "Weighted mean, 1,000 groups", "GROUP BY k")
            .charted()
            .with(
                aggregator("f(v, w)", Aggregators::weightedMean),
                python("f(v, w)", "weighted_mean"))
            .target(Target.faster(OURS, 5, AGGREGATOR), Target.faster(OURS, 10, PYTHON)),
        weightedMean("weighted-mean-many", "Weighted mean, 100,000 groups", "GROUP BY fine_k"),
        runningWindow(),
        new Workload("object-state", "A set of strings as state, 1,000 groups", READINGS)
            .with(
                Contender.sql(OURS, byKey("distinct_words(word)")).ours(),
                aggregator("f(word)", Aggregators::distinctWords),
                python("f(word)", "distinct_words"))
            .target(Target.atMost(OURS, 1, AGGREGATOR), Target.faster(OURS, 1.5, PYTHON)),
        new Workload("median", "Whole-group median, 1,000 groups", READINGS)
            .with(
                Contender.sql(OURS, byKey("mid_value(v)")).ours(),
                aggregator("f(v)", Aggregators::median),
                python("f(v)", "median"))
            .target(Target.atMost(OURS, 1, AGGREGATOR), Target.faster(OURS, 1.5, PYTHON)));
  }

  private static Workload weightedMean(String name, String title, String grouping) {
    return new Workload(name, title, READINGS)
        .with(
            Contender.sql(OURS, summed("weighted_mean(v, w)", grouping))
                .ours()
                .planLacks("ObjectHashAggregate"),
            Contender.sql(BUILT_IN, summed("sum(v * w) / sum(w)", grouping)))
        .target(Target.atMost(OURS, 1.1, BUILT_IN));
  }

  private static Workload runningWindow() {
    String frame = " OVER (PARTITION BY id DIV 10000 ORDER BY id ROWS UNBOUNDED PRECEDING)";
    return new Workload("running-window", "A running mean, 10,000 rows per partition", READINGS)
        .with(
            Contender.sql(OURS, summed("weighted_mean(v, 1)" + frame, "")).ours(),
            Contender.sql(BUILT_IN, summed("avg(v)" + frame, "")))
        .target(Target.atMost(OURS, 1.2, BUILT_IN));
  }

  private static Contender aggregator(
      String call, Supplier<org.apache.spark.sql.expressions.UserDefinedFunction> function) {
    return Contender.sql(AGGREGATOR, byKey(call))
        .after(spark -> spark.udf().register("f", function.get()));
  }

  private static Contender python(String call, String peer) {
    return Contender.python(PYTHON, "aggregate_peers." + peer, byKey(call));
  }

  private static String byKey(String call) {
    return summed(call, "GROUP BY k");
  }

  private static String summed(String call, String grouping) {
    return "SELECT sum(r) FROM (SELECT %s AS r FROM weighted_readings %s)"
        .formatted(call, grouping);
  }
}
