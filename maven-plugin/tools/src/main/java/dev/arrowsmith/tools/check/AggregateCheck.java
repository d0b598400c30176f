package dev.arrowsmith.tools.check;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.tools.input.TrialCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Checks that a group gets one answer however it is split.
 *
 * <p>The reference is a window over the whole group, which adds the rows in turn and never merges.
 * Spark promises no order of parts, so the merged answer may be that of any order.
 */
final class AggregateCheck {
  private static final int PARTS = 3;
  private static final int PAIRED_ROWS = 4;
  private static final int LONG_GROUP = 200;
  private static final List<List<Integer>> ORDERS =
      List.of(
          List.of(0, 1, 2),
          List.of(0, 2, 1),
          List.of(1, 0, 2),
          List.of(1, 2, 0),
          List.of(2, 0, 1),
          List.of(2, 1, 0));
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|Infinity");

  private final TrialCall call;
  private final TrialRows rows;
  private final String sql;
  private final Map<List<Placed>, String> thrown = new LinkedHashMap<>();

  AggregateCheck(TrialCall call) {
    this.call = call;
    this.rows = TrialRows.of(call, call.columns());
    this.sql = call.sql();
    // Past this many groups, Spark would sort them, and no longer keep rows in order.
    call.spark().conf().set("spark.sql.objectHashAggregate.sortBased.fallbackThreshold", 100_000);
  }

  CheckResult run() {
    List<List<Placed>> singles =
        rows.all().stream().map(row -> List.of(new Placed(0, row))).toList();
    Optional<Difference<Placed>> found = firstDifference(RunSettings.KERNEL, singles);
    if (found.isPresent()) {
      return failure(singles.size(), RunSettings.KERNEL, found.get());
    }
    List<List<Placed>> groups = groups();
    for (RunSettings plan : RunSettings.ALL) {
      found =
          firstDifference(
              plan, groups.stream().filter(group -> !thrown.containsKey(group)).toList());
      if (found.isPresent()) {
        return failure(singles.size() + groups.size(), plan, found.get());
      }
    }
    List<Row> answered =
        groups.stream()
            .filter(group -> !thrown.containsKey(group))
            .flatMap(group -> group.stream().map(Placed::row))
            .toList();
    return CheckResult.passed(
        singles.size() + groups.size(), "", List.copyOf(thrown.values()), answered);
  }

  private CheckResult failure(int inputs, RunSettings plan, Difference<Placed> found) {
    Difference<Placed> smallest = found.shrink(candidates -> firstDifference(plan, candidates));
    List<List<Row>> inOrder = List.of(inOrder(smallest.input(), ORDERS.get(0)));
    Answer reference = added(RunSettings.KERNEL, inOrder).get(0);
    Fault fault = Fault.MERGE;
    if (!reference.agrees(added(RunSettings.KERNEL, inOrder).get(0), true)) {
      fault = Fault.UNREPEATABLE;
    } else if (!reference.agrees(added(new RunSettings("kernel", 1), inOrder).get(0), true)) {
      fault = Fault.BATCHES;
    }
    return CheckResult.failed(inputs, fault, smallest);
  }

  /**
   * Groups of ordinary rows, smallest first. Extreme ones would show only rounding and overflow.
   */
  private List<List<Placed>> groups() {
    List<Row> usable = new ArrayList<>(rows.ordinary());
    usable.removeIf(row -> thrown.containsKey(List.of(new Placed(0, row))));
    if (usable.isEmpty()) {
      // It may be the result that throws, for want of a second row.
      usable.addAll(rows.ordinary());
    }
    List<Row> few = new ArrayList<>(usable.subList(0, Math.min(PAIRED_ROWS, usable.size())));
    // A part whose rows are all skipped brings an untouched state to the merge.
    rows.edges().stream()
        .filter(row -> row.anyNull() && !thrown.containsKey(List.of(new Placed(0, row))))
        .findFirst()
        .ifPresent(
            row -> {
              few.add(row);
              usable.add(row);
            });
    Set<List<Placed>> groups = new LinkedHashSet<>();
    for (Row left : few) {
      few.forEach(right -> groups.add(List.of(new Placed(0, left), new Placed(1, right))));
    }
    for (int size : List.of(PARTS, usable.size(), LONG_GROUP)) {
      List<IntUnaryOperator> splits =
          List.of(
              i -> 0,
              i -> Math.min(i, 1),
              i -> i == 0 ? 1 : 0,
              i -> i % PARTS,
              i -> (size - 1 - i) * PARTS / size);
      for (IntUnaryOperator split : splits) {
        groups.add(
            IntStream.range(0, size)
                .mapToObj(i -> new Placed(split.applyAsInt(i), usable.get(i % usable.size())))
                .toList());
      }
    }
    return List.copyOf(groups);
  }

  private Optional<Difference<Placed>> firstDifference(
      RunSettings plan, List<List<Placed>> groups) {
    if (groups.isEmpty()) {
      return Optional.empty();
    }
    List<List<Row>> orders =
        groups.stream()
            .flatMap(group -> ORDERS.stream().map(order -> inOrder(group, order)))
            .toList();
    List<Answer> added = added(RunSettings.KERNEL, orders);
    boolean spoiled = added.get(0).thrown() != null && groups.size() > 1;
    List<Answer> merged = spoiled ? added : merged(plan, groups);
    if (merged.get(0).thrown() != null && groups.size() > 1) {
      // An exception ends the whole query, so halve it until the group is found.
      int half = groups.size() / 2;
      return firstDifference(plan, groups.subList(0, half))
          .or(() -> firstDifference(plan, groups.subList(half, groups.size())));
    }
    for (int i = 0; i < groups.size(); i++) {
      List<Placed> group = groups.get(i);
      List<Answer> allowed = added.subList(i * ORDERS.size(), (i + 1) * ORDERS.size());
      Answer actual = merged.get(i);
      if (allowed.stream().noneMatch(answer -> answer.agrees(actual, true))
          && !overflows(group, allowed.get(0), actual)) {
        String evidence =
            "%s %s when they are added in turn\nbut %s from the parts %s (%s)"
                .formatted(show(group), allowed.get(0), actual, parts(group), plan);
        return Optional.of(new Difference<>(group, evidence));
      }
      if (actual.thrown() != null) {
        thrown.put(group, show(group) + " " + actual);
      }
    }
    return Optional.empty();
  }

  /** A correct formula for merging may pass through infinity where the one for adding does not. */
  private boolean overflows(List<Placed> group, Answer added, Answer merged) {
    return group.size() == 1
        && rows.edges().contains(group.get(0).row())
        && !group.get(0).row().anyNull()
        && NOT_FINITE.matcher(added.value() + " " + merged.value()).find();
  }

  private List<Answer> added(RunSettings plan, List<List<Row>> groups) {
    List<Row> all = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      for (Row row : groups.get(group)) {
        all.add(TrialRows.extended(row, group, all.size()));
      }
    }
    String window =
        " OVER (PARTITION BY _group ORDER BY _position ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)";
    return answers(
        plan, List.of(all), "SELECT _group, " + sql + window + " FROM input", groups.size());
  }

  private List<Answer> merged(RunSettings plan, List<List<Placed>> groups) {
    List<List<Row>> partitions = Stream.<List<Row>>generate(ArrayList::new).limit(PARTS).toList();
    for (int group = 0; group < groups.size(); group++) {
      for (Placed placed : groups.get(group)) {
        partitions.get(placed.place()).add(TrialRows.extended(placed.row(), group, 0));
      }
    }
    return answers(
        plan, partitions, "SELECT _group, " + sql + " FROM input GROUP BY _group", groups.size());
  }

  private List<Answer> answers(
      RunSettings plan, List<List<Row>> partitions, String query, int groups) {
    plan.apply(call.spark());
    StructType schema =
        rows.schema().add("_group", DataTypes.IntegerType).add("_position", DataTypes.IntegerType);
    TrialRows.createView(call.spark(), "input", schema, partitions);
    Dataset<Row> result = call.spark().sql(query);
    Answer[] answers = new Answer[groups];
    try {
      result
          .collectAsList()
          .forEach(row -> answers[row.getInt(0)] = Answer.of(Answer.plain(row.get(1))));
    } catch (Exception failure) {
      Arrays.fill(answers, Answer.ofFailedQuery(failure));
    }
    return List.of(answers);
  }

  private static List<Row> inOrder(List<Placed> group, List<Integer> order) {
    return order.stream().flatMap(part -> Placed.rowsAt(part, group).stream()).toList();
  }

  private String show(List<Placed> group) {
    return call.overload().name() + " of " + listed(inOrder(group, ORDERS.get(0)));
  }

  private String parts(List<Placed> group) {
    return IntStream.range(0, PARTS)
        .mapToObj(part -> Placed.rowsAt(part, group))
        .filter(part -> !part.isEmpty())
        .map(this::listed)
        .collect(joining(" and ", "[] and ", ""));
  }

  private String listed(List<Row> part) {
    return "[" + rows.show(part) + "]";
  }
}
