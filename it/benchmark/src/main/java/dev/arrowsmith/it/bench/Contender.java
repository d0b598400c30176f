package dev.arrowsmith.it.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One way to do a workload. Its query must return a few rows, in a fixed order. */
final class Contender {
  private final String name;
  private final Function<SparkSession, Dataset<Row>> query;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, Boolean> planParts = new LinkedHashMap<>();
  private Consumer<SparkSession> setUp = spark -> {};
  private Engine engine = Engine.SPARK;
  private String peer = "";
  private String peerSql = "";
  private boolean ours;
  private boolean compared = true;
  private boolean extension = true;
  private boolean slow;
  private boolean extra;
  private int scale = 1;

  private Contender(String name, Function<SparkSession, Dataset<Row>> query) {
    this.name = name;
    this.query = query;
  }

  static Contender of(String name, Function<SparkSession, Dataset<Row>> query) {
    return new Contender(name, query);
  }

  static Contender sql(String name, String sql) {
    return of(name, spark -> spark.sql(sql));
  }

  /** Runs {@code peer}, a {@code module.function} from a session to a DataFrame, in PySpark. */
  static Contender python(String name, String peer) {
    return python(name, peer, "");
  }

  /** Runs {@code sql} in PySpark, with {@code peer}, a {@code module.udf} or UDTF, named f. */
  static Contender python(String name, String peer, String sql) {
    Contender contender = sql(name, sql);
    contender.engine = Engine.PYSPARK;
    contender.peer = peer;
    contender.peerSql = sql;
    return contender.slow();
  }

  /** A method of {@link KernelBenchmark}. Its settings are JMH's parameters. */
  static Contender jmh(String name, String method) {
    Contender contender = sql(name, "");
    contender.peer = method;
    return contender;
  }

  /** Runs in a session that Arrowsmith's extension has not touched. */
  Contender withoutExtension() {
    extension = false;
    return this;
  }

  /** For one that takes many seconds: it warms up on a few rows, and one round may be all. */
  Contender slow() {
    slow = true;
    return this;
  }

  /** Runs only under {@code --all} or {@code --only}, to keep the whole benchmark short. */
  Contender extra() {
    extra = true;
    return this;
  }

  /** Marks this as Arrowsmith's, for the report. */
  Contender ours() {
    ours = true;
    return this;
  }

  /** Runs once on the contender's own session, untimed: the place to register a function. */
  Contender after(Consumer<SparkSession> step) {
    setUp = setUp.andThen(step);
    return this;
  }

  Contender setting(String key, String value) {
    settings.put(key, value);
    return this;
  }

  Contender planHas(String part) {
    planParts.put(part, true);
    return this;
  }

  Contender planLacks(String part) {
    planParts.put(part, false);
    return this;
  }

  /** For a floor such as the bare scan, which does not compute the workload's result. */
  Contender uncompared() {
    compared = false;
    return this;
  }

  Contender onComet() {
    engine = Engine.COMET;
    return planHas("Comet");
  }

  /** Reads tables with so many times the rows. */
  Contender scaledBy(int factor) {
    scale = factor;
    return this;
  }

  String name() {
    return name;
  }

  /** The name in the report. */
  String label() {
    return ours && !name.contains("Arrowsmith") ? "Arrowsmith, " + name : name;
  }

  Engine engine() {
    return engine;
  }

  String peer() {
    return peer;
  }

  String peerSql() {
    return peerSql;
  }

  Map<String, String> settings() {
    return settings;
  }

  boolean isOurs() {
    return ours;
  }

  boolean hasExtension() {
    return extension;
  }

  boolean isSlow() {
    return slow;
  }

  boolean isExtra() {
    return extra;
  }

  boolean isCompared() {
    return compared;
  }

  int scale() {
    return scale;
  }

  void setUp(SparkSession spark) {
    settings.forEach(spark.conf()::set);
    setUp.accept(spark);
  }

  Dataset<Row> query(SparkSession spark) {
    return query.apply(spark);
  }

  /** Leaves out the plan from which an adaptive query started. */
  static String finalPlan(String plan) {
    return plan.split("\\+- == Initial Plan ==", 2)[0];
  }

  void checkPlan(String plan) {
    String finalPlan = finalPlan(plan);
    planParts.forEach(
        (part, wanted) -> {
          if (finalPlan.contains(part) != wanted) {
            throw new BenchmarkFailure(
                "The plan of %s should %s \"%s\":%n%s"
                    .formatted(name, wanted ? "have" : "not have", part, finalPlan));
          }
        });
  }
}
