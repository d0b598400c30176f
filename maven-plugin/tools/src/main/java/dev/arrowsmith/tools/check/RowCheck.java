package dev.arrowsmith.tools.check;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.tools.input.TrialCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/**
 * Checks a function that answers row by row: a row must get the answer that it gets alone.
 *
 * <p>Each input is a partition of its own, so one job tries many, and an exception spoils only one.
 */
final class RowCheck {
  private static final int MOST_OUTPUT_PER_ROW = 1000;

  /** Enough for several words of a validity buffer. */
  private static final int LONG_INPUT = 200;

  private final TrialCall call;
  private final TrialRows rows;
  private final String query;
  private final boolean takesBatches;
  private final IdentityHashMap<Row, Answer> alone = new IdentityHashMap<>();

  RowCheck(TrialCall call) {
    this.call = call;
    this.rows = TrialRows.of(call, call.columns());
    this.query = "SELECT _position, " + call.sql() + " FROM input";
    this.takesBatches = call.overload().signature().has(Signature.Trait.BATCH);
  }

  CheckResult run() {
    List<Row> all = rows.all();
    List<List<Row>> singles = all.stream().map(List::of).toList();
    List<Answer> first = answers(RunSettings.FUSED, singles);
    List<String> thrown = new ArrayList<>();
    List<Row> usable = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      alone.put(all.get(i), answerAt(first.get(i), 0));
      if (first.get(i).thrown() == null) {
        usable.add(all.get(i));
      } else {
        thrown.add(show(all.get(i)) + " " + first.get(i));
      }
    }
    if (call.overload().signature().volatility() == Volatility.VOLATILE) {
      return CheckResult.passed(all.size(), " (VOLATILE, so not compared)", thrown, usable);
    }
    Optional<Difference<Row>> again = firstDifference(RunSettings.KERNEL, singles);
    if (again.isPresent()) {
      boolean repeats = firstDifference(RunSettings.FUSED, singles).isEmpty();
      return CheckResult.failed(
          all.size(), repeats ? Fault.MODES : Fault.ofHiddenState(call.overload()), again.get());
    }
    for (RunSettings plan : usable.isEmpty() ? List.<RunSettings>of() : RunSettings.ALL) {
      Optional<Difference<Row>> found = firstDifference(plan, sequences(usable));
      if (found.isPresent()) {
        return CheckResult.failed(
            all.size(),
            takesBatches ? Fault.BATCHES : Fault.ofHiddenState(call.overload()),
            found.get().shrink(candidates -> firstDifference(plan, candidates)));
      }
    }
    return CheckResult.passed(all.size(), "", thrown, usable);
  }

  private static List<List<Row>> sequences(List<Row> usable) {
    List<Row> reversed = new ArrayList<>(usable);
    Collections.reverse(reversed);
    return List.of(
        usable,
        reversed,
        IntStream.range(0, LONG_INPUT).mapToObj(i -> usable.get(i % usable.size())).toList());
  }

  private Optional<Difference<Row>> firstDifference(RunSettings plan, List<List<Row>> inputs) {
    List<Answer> answers = answers(plan, inputs);
    for (int i = 0; i < inputs.size(); i++) {
      List<Row> input = inputs.get(i);
      for (int position = 0; position < input.size(); position++) {
        Answer expected = requireNonNull(alone.get(input.get(position)));
        Answer actual = answerAt(answers.get(i), position);
        // A vectorized library may round differently in different places of a batch.
        if (!actual.agrees(expected, takesBatches)) {
          String place =
              input.size() == 1
                  ? "the next time"
                  : "as row " + (position + 1) + " of " + rows.show(input);
          String evidence =
              "%s %s alone (mode fused)\nbut %s %s (%s)"
                  .formatted(show(input.get(position)), expected, actual, place, plan);
          return Optional.of(new Difference<>(input, evidence));
        }
      }
    }
    return Optional.empty();
  }

  private Answer answerAt(Answer whole, int position) {
    if (!(whole.value() instanceof List<?> byPosition)) {
      return whole;
    }
    List<?> output = (List<?>) byPosition.get(position);
    boolean isValue = call.overload().kind() == FunctionKind.SCALAR && output.size() == 1;
    return Answer.of(isValue ? ((List<?>) output.get(0)).get(0) : output);
  }

  /** For each input, its exception or the output rows of each of its rows. */
  private List<Answer> answers(RunSettings plan, List<List<Row>> inputs) {
    plan.apply(call.spark());
    TrialRows.createView(
        call.spark(),
        "input",
        rows.schema().add("_position", DataTypes.IntegerType),
        inputs.stream()
            .map(
                input ->
                    IntStream.range(0, input.size())
                        .mapToObj(i -> TrialRows.extended(input.get(i), i))
                        .toList())
            .toList());
    int[] sizes = inputs.stream().mapToInt(List::size).toArray();
    MapPartitionsFunction<Row, Answer> collect =
        output -> List.of(collect(output, sizes[TaskContext.getPartitionId()])).iterator();
    Dataset<Row> result = call.spark().sql(query);
    try {
      return result
          .mapPartitions(collect, Encoders.javaSerialization(Answer.class))
          .collectAsList();
    } catch (Exception failure) {
      // A call on constants alone is made by the optimizer.
      return Collections.nCopies(inputs.size(), Answer.ofFailedQuery(failure));
    }
  }

  private static Answer collect(Iterator<Row> output, int size) {
    List<List<Object>> byPosition =
        Stream.<List<Object>>generate(ArrayList::new).limit(size).toList();
    try {
      while (output.hasNext()) {
        List<?> values = (List<?>) requireNonNull(Answer.plain(output.next()));
        List<Object> ofRow = byPosition.get((Integer) values.get(0));
        ofRow.add(new ArrayList<>(values.subList(1, values.size())));
        if (ofRow.size() > MOST_OUTPUT_PER_ROW) {
          return new Answer(null, "nothing, but gives over " + MOST_OUTPUT_PER_ROW + " rows");
        }
      }
      return Answer.of(byPosition);
    } catch (Exception | OutOfMemoryError | StackOverflowError thrown) {
      return Answer.threw(thrown);
    }
  }

  private String show(Row row) {
    return call.sql(input -> rows.show(row, input.name()), position -> "");
  }
}
