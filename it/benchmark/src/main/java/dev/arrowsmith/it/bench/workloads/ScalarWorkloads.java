package dev.arrowsmith.it.bench.workloads;

import static dev.arrowsmith.it.bench.model.Target.atMost;
import static dev.arrowsmith.it.bench.model.Target.faster;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.ADAPTER;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.AUTO;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.BUILT_IN;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.FUSED;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.KERNEL;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.PLAIN;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.REGISTER;

import dev.arrowsmith.examples.GeometrySpark;
import dev.arrowsmith.examples.HealthSpark;
import dev.arrowsmith.examples.NumbersSpark;
import dev.arrowsmith.examples.TaxIdsSpark;
import dev.arrowsmith.examples.TextSpark;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Target;
import dev.arrowsmith.it.bench.model.Workload;
import java.util.List;

/** Row functions on values that do not repeat. Python's peers are in {@code scalar_peers.py}. */
final class ScalarWorkloads {
  static final Target AUTO_CHOOSES_WELL = atMost(AUTO, 1.05, KERNEL, FUSED);

  static final Target NO_LOSS_UNDER_COMET = atMost(ScalarQuery.UNDER_COMET, 1, ScalarQuery.COMET);

  private ScalarWorkloads() {}

  static List<Workload> all() {
    return List.of(multiply(), polynomial(), dot(), validateInn());
  }

  /** The examples that no other workload has. */
  static List<Workload> otherExamples() {
    return List.of(
        example(
            ScalarInputs.REALS,
            new ScalarQuery("bmi", "kg, m", ScalarQuery.DOUBLES),
            HealthSpark.Bmi.class),
        example(
            ScalarInputs.REALS,
            new ScalarQuery("safe_sqrt", "x - 0.1d", ScalarQuery.DOUBLES),
            NumbersSpark.SafeSqrt.class),
        example(
            ScalarInputs.REALS,
            new ScalarQuery("standardize", "kg, 60d, 12d", ScalarQuery.DOUBLES),
            NumbersSpark.Standardize.class),
        example(
            ScalarInputs.REALS,
            new ScalarQuery(
                "to_polar",
                "point",
                ScalarQuery.DOUBLES.replace("(r)", "(r.radius), sum(r.angle)")),
            GeometrySpark.ToPolar.class),
        example(
            ScalarInputs.DISTINCT_EMAILS,
            new ScalarQuery("matches_pattern", "s, 'maria[.].*'", ScalarQuery.BOOLEANS),
            TextSpark.MatchesPattern.class),
        example(
            ScalarInputs.DISTINCT_NAMES,
            new ScalarQuery("normalize_name", "s", ScalarQuery.STRINGS),
            TextSpark.NormalizeName.class),
        example(
            ScalarInputs.TAGS,
            new ScalarQuery(
                "split_clean",
                "s",
                ScalarQuery.INTEGERS.replace(
                    "bit_xor(r)", "sum(size(r)), sum(octet_length(r[1]))")),
            TextSpark.SplitClean.class),
        example(
            ScalarInputs.TAGS,
            new ScalarQuery("lookup_value", "m, k", ScalarQuery.STRINGS),
            TextSpark.LookupValue.class));
  }

  private static Workload multiply() {
    ScalarQuery call = new ScalarQuery("multiply", "a, b", ScalarQuery.INTEGERS);
    return byEveryWay(
            new Workload("multiply", "`a * b`", ScalarInputs.NUMBERS),
            call,
            NumbersSpark.Multiply.class)
        .with(call.builtIn("a * b"), call.scan("a ^ b"), call.scalarFunction(), call.comet())
        .with(call.underComet())
        .with(call.python("multiply"))
        .target(NO_LOSS_UNDER_COMET)
        .target(atMost(AUTO, 1.05, BUILT_IN), atMost(KERNEL, 1.15, BUILT_IN))
        .charted();
  }

  private static Workload polynomial() {
    ScalarQuery call = new ScalarQuery("quartic", "x", ScalarQuery.DOUBLES);
    return new Workload("polynomial", "A polynomial of degree 4", ScalarInputs.REALS)
        .with(call.auto(), call.kernel(), call.fused(), call.plain())
        .with(call.builtIn("(((2.5d * x - 1.5d) * x + 3.25d) * x - 0.75d) * x + 7"))
        .with(call.scan("x"), call.scalarFunction(), call.comet())
        .with(call.python("polynomial"))
        .target(atMost(AUTO, 1.05, BUILT_IN), atMost(KERNEL, 1.15, BUILT_IN), AUTO_CHOOSES_WELL);
  }

  private static Workload dot() {
    ScalarQuery call = new ScalarQuery("dot", "v, v", ScalarQuery.DOUBLES);
    return byEveryWay(
            new Workload("dot", "Dot product of 8 doubles", ScalarInputs.VECTORS),
            call,
            NumbersSpark.Dot.class)
        .with(call.builtIn("aggregate(v, 0d, (sum, x) -> sum + x * x)"))
        .with(call.scan("v[0]"), call.scalarFunction(), call.comet())
        .with(call.underComet())
        .with(call.python("dot"))
        .target(NO_LOSS_UNDER_COMET)
        .target(faster(AUTO, 1.7, PLAIN))
        .charted();
  }

  private static Workload validateInn() {
    ScalarQuery call = new ScalarQuery("validate_inn", "s", ScalarQuery.BOOLEANS);
    return byEveryWay(
            new Workload("validate-inn", "`validate_inn` on `Utf8View`", ScalarInputs.INNS),
            call,
            TaxIdsSpark.ValidateINN.class)
        .with(call.scan("octet_length(s) = 10"), call.scalarFunction(), call.comet())
        .with(call.python("validate_inn"))
        .target(faster(AUTO, 1.35, PLAIN));
  }

  private static Workload example(Table table, ScalarQuery call, Class<?> adapter) {
    String name = call.function();
    Workload workload =
        byEveryWay(new Workload(name.replace('_', '-'), "`" + name + "`", table), call, adapter);
    List.of(KERNEL, FUSED).forEach(mode -> workload.contender(mode).extra());
    return workload;
  }

  /** Every mode and every way of registering, against a plain UDF. */
  static Workload byEveryWay(Workload workload, ScalarQuery call, Class<?> adapter) {
    return workload
        .with(
            call.auto(),
            call.kernel(),
            call.fused(),
            call.registered(),
            call.adapted(adapter),
            call.plain())
        .target(
            atMost(AUTO, 1.05, PLAIN),
            atMost(REGISTER, 1.05, PLAIN),
            atMost(ADAPTER, 1.05, PLAIN),
            AUTO_CHOOSES_WELL);
  }
}
