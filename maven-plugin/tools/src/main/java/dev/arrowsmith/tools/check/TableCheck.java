package dev.arrowsmith.tools.check;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.tools.input.Literals;
import dev.arrowsmith.tools.input.TrialCall;
import dev.arrowsmith.tools.input.TrialCall.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Checks that a function of tables gives the same rows however its input is cut into batches. */
final class TableCheck {
  private static final int MOST_OUTPUT = 100_000;
  private static final int GROUPS = 2;

  private final TrialCall call;
  private final Map<Integer, TrialRows> tables = new TreeMap<>();
  private final List<Placed> all = new ArrayList<>();
  private final List<String> thrown = new ArrayList<>();

  TableCheck(TrialCall call) {
    this.call = call;
    List<List<Object>> keys =
        TrialRows.evaluate(call, call.keys(), key -> Literals.ordinary(key.shape()));
    for (int position : call.overload().tables()) {
      TrialRows rows = TrialRows.of(call, call.tableColumns(position));
      StructType schema = rows.schema();
      for (Input key : call.keys()) {
        schema = schema.add(key.name(), key.shape().sparkType());
      }
      tables.put(position, new TrialRows(schema, List.of(), List.of()));
      List<Row> values = rows.all();
      for (int i = 0; i < values.size(); i++) {
        int group = i * GROUPS / values.size();
        Object[] key = keys.stream().map(column -> column.get(group % column.size())).toArray();
        all.add(new Placed(position, TrialRows.extended(values.get(i), key)));
      }
    }
  }

  CheckResult run() {
    Answer whole = answer(RunSettings.KERNEL, all);
    List<Placed> usable = whole.thrown() == null ? all : withoutThrowing(all);
    List<Row> answered = usable.stream().map(Placed::row).toList();
    if (call.overload().signature().volatility() == Volatility.VOLATILE) {
      return CheckResult.passed(all.size(), " (VOLATILE, so not compared)", thrown, answered);
    }
    Answer reference = whole.thrown() == null ? whole : answer(RunSettings.KERNEL, usable);
    // The first plan is the reference's own, and so tries whether answers repeat.
    for (RunSettings plan : RunSettings.ALL) {
      Optional<Difference<Placed>> found = compare(plan, usable, reference);
      if (found.isPresent()) {
        Fault fault =
            plan.equals(RunSettings.KERNEL)
                ? Fault.ofHiddenState(call.overload())
                : plan.equals(RunSettings.FUSED) ? Fault.MODES : Fault.BATCHES;
        return CheckResult.failed(
            all.size(), fault, found.get().shrink(inputs -> firstDifference(plan, inputs)));
      }
    }
    return reference.thrown() == null || usable.isEmpty()
        ? CheckResult.passed(all.size(), "", thrown, answered)
        : CheckResult.unchecked(all.size(), "on made-up rows " + reference);
  }

  /** Halves the input until each row that throws is alone. */
  private List<Placed> withoutThrowing(List<Placed> input) {
    Answer answer = answer(RunSettings.KERNEL, input);
    if (answer.thrown() == null) {
      return input;
    }
    if (input.size() == 1) {
      thrown.add(show(input) + " " + answer);
      return List.of();
    }
    int half = input.size() / 2;
    List<Placed> kept = new ArrayList<>(withoutThrowing(input.subList(0, half)));
    kept.addAll(withoutThrowing(input.subList(half, input.size())));
    return kept;
  }

  private Optional<Difference<Placed>> firstDifference(
      RunSettings plan, List<List<Placed>> inputs) {
    return inputs.stream()
        .flatMap(input -> compare(plan, input, answer(RunSettings.KERNEL, input)).stream())
        .findFirst();
  }

  private Optional<Difference<Placed>> compare(
      RunSettings plan, List<Placed> input, Answer reference) {
    Answer actual = answer(plan, input);
    return actual.agrees(reference, true)
        ? Optional.empty()
        : Optional.of(
            new Difference<>(
                input,
                "%s %s (%s)\nbut %s (%s)"
                    .formatted(show(input), reference, RunSettings.KERNEL, actual, plan)));
  }

  /** The output in an order of its own, since Spark promises none. */
  private Answer answer(RunSettings plan, List<Placed> input) {
    plan.apply(call.spark());
    tables.forEach(
        (position, rows) ->
            TrialRows.createView(
                call.spark(),
                "t" + position,
                rows.schema(),
                List.of(Placed.rowsAt(position, input))));
    Dataset<Row> result = call.onTables();
    try {
      return Answer.of(
          result.takeAsList(MOST_OUTPUT).stream()
              .map(Answer::plain)
              .sorted(Comparator.comparing(String::valueOf))
              .toList());
    } catch (Exception failure) {
      return Answer.ofFailedQuery(failure);
    }
  }

  /** The call with its rows, each of which ends in its group's key. */
  private String show(List<Placed> input) {
    return call.sql(
        Input::name,
        at -> "TABLE[" + requireNonNull(tables.get(at)).show(Placed.rowsAt(at, input)) + "]");
  }
}
