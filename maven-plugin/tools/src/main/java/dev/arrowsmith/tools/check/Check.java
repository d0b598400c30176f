package dev.arrowsmith.tools.check;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.tools.Overload;
import dev.arrowsmith.tools.ProgressTable;
import dev.arrowsmith.tools.ToolFailure;
import dev.arrowsmith.tools.ToolRequest;
import dev.arrowsmith.tools.input.TrialCall;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** Looks for inputs on which a function's answer depends on how Spark happens to run it. */
public final class Check {
  private Check() {}

  public static void run(SparkSession spark, ToolRequest request, PrintStream out) {
    int timeout = request.positive("timeoutSeconds");
    List<Overload> overloads = TrialCall.select(spark, request);
    ProgressTable table =
        new ProgressTable(out, overloads, "%-9s  %6s  %s", "kind", "inputs", "result");
    List<String> notes = new ArrayList<>();
    boolean checkedAny = false;
    for (Overload overload : overloads) {
      CheckResult result = within(timeout, spark, overload, request.sample(overload.name()));
      table.add(overload, overload.kind(), result.inputs(), result.summary());
      checkedAny |= result.checked();
      if (result.failed()) {
        table.addFailure(overload, " " + result.details());
      } else if (!result.details().isEmpty()) {
        notes.add(overload.label(overloads) + " " + result.details());
      }
    }
    notes.forEach(note -> out.println("\n" + note));
    table.requireNoFailure("failed the check");
    if (!checkedAny) {
      throw new ToolFailure(
          "No function could be checked.\n\n" + String.join("\n\n", notes) + "\n");
    }
  }

  private static CheckResult within(
      int seconds, SparkSession spark, Overload overload, Optional<String> sample) {
    FutureTask<CheckResult> check = new FutureTask<>(() -> of(spark, overload, sample));
    Thread thread = new Thread(check, "check of " + overload.name());
    thread.setDaemon(true);
    thread.start();
    try {
      return check.get(seconds, java.util.concurrent.TimeUnit.SECONDS);
    } catch (TimeoutException slow) {
      check.cancel(true);
      spark.sparkContext().cancelAllJobs();
      return CheckResult.failed(
          0,
          "timed out",
          "took over %d s. An edge value, such as the largest INT, may make it run without end. Refuse that value, raise timeoutSeconds, or list the function in excludes."
              .formatted(seconds));
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof ToolFailure explained) {
        throw explained;
      }
      failure.printStackTrace();
      String reason = ToolFailure.explain(requireNonNull(failure.getCause()));
      return failure.getCause() instanceof AnalysisException
          ? CheckResult.unchecked(0, "cannot be called with made-up arguments: " + reason)
          : CheckResult.failed(0, "could not run", "could not run: " + reason);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new ToolFailure("The check was interrupted.", interrupted);
    }
  }

  static CheckResult of(SparkSession root, Overload overload, Optional<String> sample) {
    SparkSession spark = TrialCall.newSession(root);
    spark.sparkContext().setInterruptOnCancel(true);
    spark.conf().set("spark.sql.adaptive.enabled", false);
    spark.conf().set("spark.sql.shuffle.partitions", 1);
    TrialCall call = new TrialCall(spark, overload, sample);
    if (overload.kind() == FunctionKind.AGGREGATE) {
      return new AggregateCheck(call).run();
    }
    return overload.tables().isEmpty() ? new RowCheck(call).run() : new TableCheck(call).run();
  }
}
