package dev.arrowsmith.it.bench.workloads;

import static dev.arrowsmith.it.bench.model.Target.atMost;
import static dev.arrowsmith.it.bench.model.Target.faster;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.ARROW_UDF;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.AUTO;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.BUILT_IN;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.PANDAS_UDF;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.PLAIN;

import dev.arrowsmith.it.bench.model.Checkout;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Workload;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Batch functions, and how time and memory grow with the input. */
final class BatchWorkloads {
  private static final ScalarQuery MULTIPLY =
      new ScalarQuery("multiply_batches", "a, b", ScalarQuery.INTEGERS);
  private static final String TENFOLD = "auto, 100 million rows";

  private BatchWorkloads() {}

  static List<Workload> all() {
    return List.of(
        multiply(),
        shuffled(),
        example(new ScalarQuery("churn_score", "kg", ScalarQuery.DOUBLES)),
        example(
            new ScalarQuery(
                "mirror", "point", ScalarQuery.DOUBLES.replace("(r)", "(r.x), sum(r.y)"))),
        onnx());
  }

  static List<Workload> growth() {
    ScalarQuery isEmail = ReuseWorkloads.IS_EMAIL;
    return List.of(
        tenfold(
            "is-email-100m",
            "`is_email`, 2,000 distinct values, ten times the rows",
            ScalarInputs.REPEATED_EMAILS,
            isEmail),
        tenfold(
                "is-email-memory",
                "Peak memory of `is_email`",
                ScalarInputs.REPEATED_EMAILS,
                isEmail)
            .measuringMemory(),
        tenfold(
                "multiply-batches-memory",
                "Peak memory of `multiply_batches`",
                ScalarInputs.NUMBERS,
                MULTIPLY)
            .with(MULTIPLY.plain(), MULTIPLY.arrowUdf("multiply"))
            .target(atMost(AUTO, 1, ARROW_UDF))
            .measuringMemory());
  }

  private static Workload multiply() {
    Workload workload =
        new Workload("multiply-batches", "`multiply_batches`", ScalarInputs.NUMBERS)
            .with(
                MULTIPLY.batch(),
                MULTIPLY.builtIn("a * b"),
                MULTIPLY.scan("a ^ b"),
                MULTIPLY.plain())
            .with(MULTIPLY.comet(), MULTIPLY.underComet())
            .with(MULTIPLY.python("multiply"))
            .target(ScalarWorkloads.NO_LOSS_UNDER_COMET)
            .target(atMost(AUTO, 1.3, BUILT_IN), atMost(AUTO, 1.05, PLAIN))
            .target(faster(AUTO, 4, ARROW_UDF), faster(AUTO, 4, PANDAS_UDF));
    workload.contender(ScalarQuery.ROW_UDF).extra();
    return workload;
  }

  private static Workload shuffled() {
    ScalarQuery call = MULTIPLY.from("(SELECT /*+ REPARTITION(4, a) */ * FROM t)");
    return new Workload(
            "multiply-batches-shuffled", "`multiply_batches` after a shuffle", ScalarInputs.NUMBERS)
        .with(call.batch().planHas("hashpartitioning"), call.plain().planHas("hashpartitioning"))
        .with(call.builtIn("a * b"), call.arrowUdf("multiply"))
        .target(atMost(AUTO, 1.15, PLAIN));
  }

  private static Workload example(ScalarQuery call) {
    return new Workload(
            call.function().replace('_', '-'), "`" + call.function() + "`", ScalarInputs.REALS)
        .with(call.batch(), call.plain())
        .target(atMost(AUTO, 1.05, PLAIN));
  }

  private static Workload onnx() {
    String model = Checkout.ROOT.resolve("examples/onnx/model/risk.onnx").toString();
    // The runtime's sums differ in their last bits with the size of the batch.
    String query = "SELECT round(avg(r), 5) FROM (SELECT %s AS r FROM t)";
    ScalarQuery call = new ScalarQuery("onnx_score", "v", query);
    return new Workload("onnx", "An ONNX model of 8 features", ScalarInputs.FEATURES)
        .with(
            Contender.of(
                    AUTO,
                    spark ->
                        spark.sql(query.formatted("onnx_score(v, :model)"), Map.of("model", model)))
                .ours()
                .planHas("ArrowKernel"),
            call.plain(PLAIN, functions.udf(new PlainOnnxUdf(model), DataTypes.FloatType))
                .withoutExtension()
                .slow(),
            call.scan("v[0]"))
        .target(faster(AUTO, 5, PLAIN))
        .charted();
  }

  private static Workload tenfold(String name, String title, Table table, ScalarQuery call) {
    return new Workload(name, title, table)
        .with(call.auto(), call.ours(TENFOLD, call.function()).scaledBy(10))
        .target(atMost(TENFOLD, 1.1, AUTO));
  }
}
