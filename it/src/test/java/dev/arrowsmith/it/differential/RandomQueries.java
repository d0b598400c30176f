package dev.arrowsmith.it.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes random queries over the view {@code t}, as templates for a {@link Spelling}. */
final class RandomQueries {
  private static final List<String> FRAMES =
      List.of("", "ROWS 2 PRECEDING", "ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING");

  private final Random random;
  private final RandomFunctions functions;
  private final List<String> earlierCalls = new ArrayList<>();
  private int deepest;

  RandomQueries(Random random, RandomFunctions functions) {
    this.random = random;
    this.functions = functions;
  }

  String next() {
    earlierCalls.clear();
    deepest = RandomType.pick(random, List.of(0, 1, 1, 2, 3));
    String filter = random.nextBoolean() ? " WHERE " + condition(2) : "";
    return switch (random.nextInt(24)) {
      case 0 ->
          "SELECT %s %% 3, sum(%s), count(%s) FILTER (WHERE %s) FROM t%s GROUP BY 1"
              .formatted(number(1), number(2), number(1), condition(1), filter);
      case 1 ->
          "SELECT a.id, b.id FROM (SELECT id, %s k FROM t%s) a %s JOIN (SELECT id, c0 FROM t) b ON a.k %% 12 = b.c0 AND %s > 40"
              .formatted(
                  number(1),
                  filter,
                  RandomType.pick(random, List.of("", "LEFT", "FULL")),
                  callOn("a.id + b.id"));
      case 2 ->
          "SELECT id, sum(%s) OVER (PARTITION BY %s %% 2 ORDER BY id) FROM t%s"
              .formatted(number(2), number(1), filter);
      case 3 ->
          "SELECT id, %s FROM t%s ORDER BY %s, id LIMIT %s"
              .formatted(value(), filter, number(1), 1 + random.nextInt(9));
      case 4 ->
          "SELECT id, %s FROM t%s LIMIT %s".formatted(number(2), filter, 1 + random.nextInt(9));
      case 5 ->
          "SELECT id FROM t WHERE %s > (SELECT avg(%s) FROM t%s) OR id IN (SELECT %s FROM t)"
              .formatted(number(1), number(1), filter, number(1));
      case 6 ->
          "SELECT x, %s FROM (SELECT /*+ REPARTITION(2) */ %s x FROM t%s)"
              .formatted(callOn("x"), number(2), filter);
      case 7 ->
          "SELECT %s %% 3, %s, %s FILTER (WHERE %s), count(DISTINCT c0) FROM t%s GROUP BY 1"
              .formatted(number(1), aggregate(), aggregate(), condition(0), filter);
      case 8 -> "SELECT %s, max(%s) FROM t%s".formatted(aggregate(), number(1), filter);
      case 9 ->
          "SELECT id, %s OVER (PARTITION BY %s %% 2 ORDER BY id %s) FROM t%s"
              .formatted(aggregate(), number(1), RandomType.pick(random, FRAMES), filter);
      case 10 -> lateral(filter);
      case 11, 12 -> overTable(filter);
      default ->
          "SELECT id, %s, %s, %s, %s FROM t%s"
              .formatted(number(3), value(), condition(2), number(1), filter);
    };
  }

  private int groupedColumn() {
    return 1 + random.nextInt(RandomFunctions.GROUPED_COLUMNS);
  }

  private String aggregate() {
    int column = groupedColumn();
    return "<<fz_%s%s(%s)|sum($lone%2$s{%3$s})>>"
        .formatted(RandomType.pick(random, GroupFunctions.AGGREGATES), column, argument(column, 1));
  }

  private String lateral(String filter) {
    int column = groupedColumn();
    return "SELECT id, pos, col, %s FROM (SELECT * FROM t%s), LATERAL <<fz_%s%s(%s, %s %% 3)|posexplode(array_repeat(%5$s, int(%6$s %% 3)))>>"
        .formatted(
            callOn("id + pos"),
            filter,
            RandomType.pick(random, List.of("pulled", "pushed")),
            column,
            argument(column, 1),
            number(1));
  }

  private String overTable(String filter) {
    int column = groupedColumn();
    String table =
        "(SELECT id, %s %% 3 k, %s v FROM t%s)".formatted(number(1), argument(column, 1), filter);
    String rows =
        random.nextInt(4) == 0
            ? "<<fz_even%s(TABLE%s)|(SELECT id, 0 place, v FROM %2$s WHERE id %% 2 = 0)>>"
                .formatted(column, table)
            : "<<fz_%s%s(TABLE%s PARTITION BY k ORDER BY id)|(SELECT id, row_number() OVER (PARTITION BY k ORDER BY id) place, v FROM %3$s)>>"
                .formatted(RandomType.pick(random, GroupFunctions.GROUPED), column, table);
    return "SELECT id, place, v, %s FROM %s".formatted(callOn("id + place"), rows);
  }

  private String value() {
    int column = random.nextInt(functions.columns.size());
    String call = "$same" + column + "{" + argument(column, 1) + "}";
    return random.nextBoolean() ? call : "IF(%s, %s, NULL)".formatted(condition(1), call);
  }

  private String number(int wanted) {
    int depth = Math.min(wanted, deepest);
    return switch (depth == 0 ? random.nextInt(3) : random.nextInt(11)) {
      case 0 -> RandomType.pick(random, List.of("c0", "id", "3L"));
      case 1 -> earlierCalls.isEmpty() ? call(depth) : RandomType.pick(random, earlierCalls);
      case 3 ->
          "IF(%s, %s, %s)".formatted(condition(depth - 1), number(depth - 1), number(depth - 1));
      case 4 ->
          "CASE WHEN %s THEN %s WHEN %s THEN %s END"
              .formatted(
                  condition(depth - 1), number(depth - 1), condition(depth - 1), number(depth - 1));
      case 5 -> "coalesce(%s, %s)".formatted(number(depth - 1), number(depth - 1));
      case 6 -> "(%s + %s)".formatted(number(depth - 1), number(depth - 1));
      case 7 ->
          "aggregate(array(%s, c0), 0L, (sum, x) -> sum + nvl(%s, 0))"
              .formatted(number(depth - 1), callOn("x"));
      default -> call(depth);
    };
  }

  private String condition(int wanted) {
    int depth = Math.min(wanted, deepest);
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1, 2 -> "(%s AND %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 3 -> "(%s OR %s)".formatted(condition(depth - 1), condition(depth - 1));
      case 4 -> "(%s IS NOT NULL)".formatted(number(depth - 1));
      default -> "(%s %% 5 > 1)".formatted(number(depth));
    };
  }

  private String call(int depth) {
    RandomFunctions.Signature function = RandomType.pick(random, functions.digests);
    String call =
        function.columns().stream()
            .map(column -> argument(column, depth))
            .collect(joining(", ", "$" + function.name() + "{", "}"));
    // A guard that holds exactly where the call does not throw.
    String guarded =
        function.strict() && random.nextBoolean()
            ? "IF(nvl(%s, 1) %% 7 = 0, NULL, %s)".formatted(Spelling.LENIENT.of(call), call)
            : call;
    earlierCalls.add(guarded);
    return guarded;
  }

  private String callOn(String number) {
    List<RandomFunctions.Signature> fitting =
        functions.digests.stream().filter(f -> f.columns().equals(List.of(0))).toList();
    return "$" + RandomType.pick(random, fitting).name() + "{" + number + "}";
  }

  private String argument(int column, int depth) {
    if (Math.min(depth, deepest) > 0 && random.nextInt(3) == 0) {
      return column == 0 ? number(depth - 1) : "$same" + column + "{c" + column + "}";
    }
    return "c" + column;
  }
}
