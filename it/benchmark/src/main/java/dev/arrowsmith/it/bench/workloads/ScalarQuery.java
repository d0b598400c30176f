package dev.arrowsmith.it.bench.workloads;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.examples.demo.PlainUdfs;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.spark.Arrowsmith;
import org.apache.spark.sql.expressions.UserDefinedFunction;

/**
 * One call of a function over the view {@code t}, and each contender's way to make it.
 *
 * @param query SQL with {@code %s} where the call stands
 */
record ScalarQuery(String function, String arguments, String query) {
  static final String AUTO = "auto";
  static final String KERNEL = "kernel";
  static final String FUSED = "fused";
  static final String REGISTER = "Arrowsmith.register";
  static final String ADAPTER = "registerJavaFunction";
  static final String BUILT_IN = "built-in";
  static final String SCAN = "scan alone";
  static final String PLAIN = "plain UDF";
  static final String COMET = "Comet";
  static final String UNDER_COMET = "auto under Comet";
  static final String ROW_UDF = "Python udf";
  static final String PANDAS_UDF = "pandas_udf";
  static final String ARROW_UDF = "arrow_udf";

  // Each digest costs next to nothing and still depends on every result.
  static final String INTEGERS = "SELECT bit_xor(r) FROM (SELECT %s AS r FROM t)";
  static final String DOUBLES = "SELECT sum(r) FROM (SELECT %s AS r FROM t)";
  static final String BOOLEANS = "SELECT count_if(r) FROM (SELECT %s AS r FROM t)";
  static final String STRINGS =
      "SELECT sum(octet_length(r)), count_if(r < 'Maria H') FROM (SELECT %s AS r FROM t)";

  static final String MODE = "spark.arrowsmith.mode";
  private static final String KERNEL_NODE = "ArrowKernel";

  /** The same call over {@code source}, which reads {@code t}. */
  ScalarQuery from(String source) {
    return new ScalarQuery(function, arguments, query.replace("FROM t", "FROM " + source));
  }

  Contender auto() {
    return ours(AUTO, function);
  }

  /** A batch function, for which the mode makes no difference. */
  Contender batch() {
    return auto().planHas(KERNEL_NODE);
  }

  Contender kernel() {
    return ours(KERNEL, function).setting(MODE, KERNEL).planHas(KERNEL_NODE);
  }

  Contender fused() {
    return ours(FUSED, function).setting(MODE, FUSED).planLacks(KERNEL_NODE);
  }

  Contender ours(String name, String calledAs) {
    return Contender.sql(name, sql(calledAs)).ours().planLacks(Contender.SCALA_UDF);
  }

  Contender registered() {
    return ours(REGISTER, function).withoutExtension().after(Arrowsmith::register);
  }

  Contender adapted(Class<?> adapter) {
    return ours(ADAPTER, "f")
        .withoutExtension()
        .after(
            spark ->
                ((org.apache.spark.sql.classic.SparkSession) spark)
                    .udf()
                    .registerJava("f", adapter.getName(), null));
  }

  Contender builtIn(String expression) {
    return Contender.sql(BUILT_IN, query.formatted(expression)).withoutExtension();
  }

  /** Reads the arguments, by way of a cheap expression of the result's type. */
  Contender scan(String expression) {
    return Contender.sql(SCAN, query.formatted(expression)).withoutExtension().uncompared();
  }

  Contender plain() {
    return plain(PLAIN, plainUdf()).withoutExtension().planHas(Contender.SCALA_UDF);
  }

  Contender plain(String name, UserDefinedFunction udf) {
    return Contender.sql(name, sql("f")).after(spark -> spark.udf().register("f", udf));
  }

  Contender comet() {
    return plain(COMET, plainUdf()).onComet();
  }

  /** Our function with Comet active, which must be no slower than {@link #comet}. */
  Contender underComet() {
    return ours(UNDER_COMET, function).onComet();
  }

  Contender scalarFunction() {
    return Contender.sql("ScalarFunction", sql("v2." + function))
        .withoutExtension()
        .setting("spark.sql.catalog.v2", ScalarFunctions.class.getName())
        .planHas("invoke(");
  }

  /** Python's three kinds of function: {@code peer}_row, _pandas and _arrow. */
  Contender[] python(String peer) {
    return new Contender[] {
      python(ROW_UDF, peer + "_row").planHas("EvalPython"),
      python(PANDAS_UDF, peer + "_pandas").planHas("ArrowEvalPython"),
      arrowUdf(peer)
    };
  }

  Contender arrowUdf(String peer) {
    return python(ARROW_UDF, peer + "_arrow").planHas("ArrowEvalPython");
  }

  private Contender python(String name, String peer) {
    return Contender.python(name, "scalar_peers." + peer, sql("f"));
  }

  private UserDefinedFunction plainUdf() {
    return requireNonNull(
        PlainUdfs.all().getOrDefault(function, BenchFunctions.plain().get(function)), function);
  }

  private String sql(String name) {
    return query.formatted(name + "(" + arguments + ")");
  }
}
