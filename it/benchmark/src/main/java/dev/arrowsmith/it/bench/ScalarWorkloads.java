package dev.arrowsmith.it.bench;

import static dev.arrowsmith.it.bench.Call.ADAPTER;
import static dev.arrowsmith.it.bench.Call.AUTO;
import static dev.arrowsmith.it.bench.Call.BUILT_IN;
import static dev.arrowsmith.it.bench.Call.FUSED;
import static dev.arrowsmith.it.bench.Call.KERNEL;
import static dev.arrowsmith.it.bench.Call.PLAIN;
import static dev.arrowsmith.it.bench.Call.REGISTER;
import static dev.arrowsmith.it.bench.Target.atMost;
import static dev.arrowsmith.it.bench.Target.faster;

import dev.arrowsmith.examples.GeometrySpark;
import dev.arrowsmith.examples.HealthSpark;
import dev.arrowsmith.examples.NumbersSpark;
import dev.arrowsmith.examples.TaxIdsSpark;
import dev.arrowsmith.examples.TextSpark;
import java.util.List;

/** Row functions on values that do not repeat. Python's peers are in {@code scalar_peers.py}. */
final class ScalarWorkloads {
  static final Target AUTO_CHOOSES_WELL = atMost(AUTO, 1.05, KERNEL, FUSED);

  static final Target NO_LOSS_UNDER_COMET = atMost(Call.UNDER_COMET, 1, Call.COMET);

  private ScalarWorkloads() {}

  static List<Workload> all() {
    return List.of(multiply(), polynomial(), dot(), validateInn());
  }

  /** The examples that no other workload has. */
  static List<Workload> otherExamples() {
    return List.of(
        example(Tables.REALS, new Call("bmi", "kg, m", Call.DOUBLES), HealthSpark.Bmi.class),
        example(
            Tables.REALS,
            new Call("safe_sqrt", "x - 0.1d", Call.DOUBLES),
            NumbersSpark.SafeSqrt.class),
        example(
            Tables.REALS,
            new Call("standardize", "kg, 60d, 12d", Call.DOUBLES),
            NumbersSpark.Standardize.class),
        example(
            Tables.REALS,
            new Call("to_polar", "point", Call.DOUBLES.replace("(r)", "(r.radius), sum(r.angle)")),
            GeometrySpark.ToPolar.class),
        example(
            Tables.DISTINCT_EMAILS,
            new Call("matches_pattern", "s, 'maria[.].*'", Call.BOOLEANS),
            TextSpark.MatchesPattern.class),
        example(
            Tables.DISTINCT_NAMES,
            new Call("normalize_name", "s", Call.STRINGS),
            TextSpark.NormalizeName.class),
        example(
            Tables.TAGS,
            new Call(
                "split_clean",
                "s",
                Call.INTEGERS.replace("bit_xor(r)", "sum(size(r)), sum(octet_length(r[1]))")),
            TextSpark.SplitClean.class),
        example(
            Tables.TAGS,
            new Call("lookup_value", "m, k", Call.STRINGS),
            TextSpark.LookupValue.class));
  }

  private static Workload multiply() {
    Call call = new Call("multiply", "a, b", Call.INTEGERS);
    return byEveryWay(
            new Workload("multiply", "`a * b`", Tables.NUMBERS), call, NumbersSpark.Multiply.class)
        .with(call.builtIn("a * b"), call.scan("a ^ b"), call.scalarFunction(), call.comet())
        .with(call.underComet())
        .with(call.python("multiply"))
        .target(NO_LOSS_UNDER_COMET)
        .target(atMost(AUTO, 1.05, BUILT_IN), atMost(KERNEL, 1.15, BUILT_IN))
        .charted();
  }

  private static Workload polynomial() {
    Call call = new Call("quartic", "x", Call.DOUBLES);
    return new Workload("polynomial", "A polynomial of degree 4", Tables.REALS)
        .with(call.auto(), call.kernel(), call.fused(), call.plain())
        .with(call.builtIn("(((2.5d * x - 1.5d) * x + 3.25d) * x - 0.75d) * x + 7"))
        .with(call.scan("x"), call.scalarFunction(), call.comet())
        .with(call.python("polynomial"))
        .target(atMost(AUTO, 1.05, BUILT_IN), atMost(KERNEL, 1.15, BUILT_IN), AUTO_CHOOSES_WELL);
  }

  private static Workload dot() {
    Call call = new Call("dot", "v, v", Call.DOUBLES);
    return byEveryWay(
            new Workload("dot", "Dot product of 8 doubles", Tables.VECTORS),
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
    Call call = new Call("validate_inn", "s", Call.BOOLEANS);
    return byEveryWay(
            new Workload("validate-inn", "`validate_inn` on `Utf8View`", Tables.INNS),
            call,
            TaxIdsSpark.ValidateINN.class)
        .with(call.scan("octet_length(s) = 10"), call.scalarFunction(), call.comet())
        .with(call.python("validate_inn"))
        .target(faster(AUTO, 1.35, PLAIN));
  }

  private static Workload example(Table table, Call call, Class<?> adapter) {
    String name = call.function();
    Workload workload =
        byEveryWay(new Workload(name.replace('_', '-'), "`" + name + "`", table), call, adapter);
    List.of(KERNEL, FUSED).forEach(mode -> workload.contender(mode).extra());
    return workload;
  }

  /** Every mode and every way of registering, against a plain UDF. */
  static Workload byEveryWay(Workload workload, Call call, Class<?> adapter) {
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
