package dev.arrowsmith.it.bench.workloads;

import static dev.arrowsmith.it.bench.model.Target.atMost;
import static dev.arrowsmith.it.bench.model.Target.faster;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.ARROW_UDF;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.AUTO;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.BUILT_IN;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.COMET;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.PLAIN;
import static dev.arrowsmith.it.bench.workloads.ScalarQuery.SCAN;
import static dev.arrowsmith.it.bench.workloads.ScalarWorkloads.AUTO_CHOOSES_WELL;

import dev.arrowsmith.examples.TextSpark;
import dev.arrowsmith.it.bench.model.Contender;
import dev.arrowsmith.it.bench.model.Table;
import dev.arrowsmith.it.bench.model.Workload;
import java.util.List;

/** String functions where results can be reused, and where the attempt must cost nothing. */
final class ReuseWorkloads {
  static final ScalarQuery IS_EMAIL = new ScalarQuery("is_email", "s", ScalarQuery.BOOLEANS);

  private static final ScalarQuery TITLE_CASE =
      new ScalarQuery("title_case", "s", ScalarQuery.STRINGS);
  private static final String RLIKE = "s RLIKE '^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+[.][A-Za-z]{2,}$'";
  private static final String INITCAP = "initcap(trim(s))";
  private static final String READ_EMAIL = "octet_length(s) > 25";
  private static final String HALF = "t WHERE bucket < 50";

  private ReuseWorkloads() {}

  static List<Workload> all() {
    return List.of(
        inEveryMode(
                "is-email",
                "`is_email`, 2,000 distinct values",
                ScalarInputs.REPEATED_EMAILS,
                IS_EMAIL)
            .with(emailPeers())
            .with(IS_EMAIL.underComet())
            .with(IS_EMAIL.python("is_email"))
            .target(ScalarWorkloads.NO_LOSS_UNDER_COMET)
            .target(faster(AUTO, 10, PLAIN), faster(AUTO, 10, BUILT_IN), faster(AUTO, 10, COMET))
            .target(faster(AUTO, 10, ARROW_UDF), atMost(AUTO, 1.2, SCAN))
            .charted(),
        inEveryMode(
                "title-case",
                "`title_case`, 2,000 distinct values",
                ScalarInputs.REPEATED_NAMES,
                TITLE_CASE)
            .with(titlePeers())
            .with(TITLE_CASE.python("title_case"))
            .target(faster(AUTO, 10, PLAIN), atMost(AUTO, 1.2, SCAN))
            .charted(),
        filtered("is-email", ScalarInputs.REPEATED_EMAILS, IS_EMAIL.from(HALF), RLIKE, READ_EMAIL),
        filtered("title-case", ScalarInputs.REPEATED_NAMES, TITLE_CASE.from(HALF), INITCAP, "s"),
        inEveryMode(
                "is-email-csv",
                "`is_email`, 2,000 distinct values, from CSV",
                ScalarInputs.REPEATED_EMAILS_CSV,
                IS_EMAIL)
            .with(IS_EMAIL.scan(READ_EMAIL), IS_EMAIL.builtIn(RLIKE).extra())
            .with(IS_EMAIL.scalarFunction().extra(), IS_EMAIL.arrowUdf("is_email").extra())
            .target(faster(AUTO, 5, PLAIN).netOf(SCAN)),
        distinct("is-email", ScalarInputs.DISTINCT_EMAILS, IS_EMAIL, TextSpark.IsEmail.class)
            .with(emailPeers())
            .charted(),
        distinct("title-case", ScalarInputs.DISTINCT_NAMES, TITLE_CASE, TextSpark.TitleCase.class)
            .with(titlePeers())
            .with(TITLE_CASE.underComet())
            .target(faster(AUTO, 1.15, PLAIN), ScalarWorkloads.NO_LOSS_UNDER_COMET));
  }

  private static Contender[] emailPeers() {
    return new Contender[] {
      IS_EMAIL.builtIn(RLIKE),
      IS_EMAIL.scan(READ_EMAIL),
      IS_EMAIL.scalarFunction(),
      IS_EMAIL.comet()
    };
  }

  private static Contender[] titlePeers() {
    return new Contender[] {
      TITLE_CASE.builtIn(INITCAP).slow(),
      TITLE_CASE.scan("s"),
      TITLE_CASE.scalarFunction(),
      TITLE_CASE.comet()
    };
  }

  private static Workload inEveryMode(String name, String title, Table table, ScalarQuery call) {
    return new Workload(name, title, table)
        .with(call.auto(), call.kernel(), call.fused(), call.plain())
        .target(AUTO_CHOOSES_WELL);
  }

  private static Workload filtered(
      String name, Table table, ScalarQuery call, String builtIn, String scan) {
    String title = "`" + call.function() + "`, 2,000 distinct values, half filtered out";
    return inEveryMode(name + "-filtered", title, table, call)
        .with(call.scan(scan), call.builtIn(builtIn).extra(), call.scalarFunction().extra())
        .with(call.comet().extra(), call.arrowUdf(call.function()).extra())
        .target(faster(AUTO, 7, PLAIN));
  }

  private static Workload distinct(String name, Table table, ScalarQuery call, Class<?> adapter) {
    Workload workload =
        new Workload(name + "-distinct", "`" + call.function() + "`, all distinct", table);
    ScalarWorkloads.byEveryWay(workload, call, adapter).with(call.python(call.function()));
    // Their time does not depend on how often values repeat.
    List.of(ScalarQuery.ROW_UDF, ScalarQuery.PANDAS_UDF)
        .forEach(peer -> workload.contender(peer).extra());
    return workload.target(atMost(AUTO, 1.03, PLAIN));
  }
}
