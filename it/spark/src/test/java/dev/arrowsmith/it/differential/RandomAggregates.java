package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.differential.Query.Trait;
import java.util.List;

/** Writes random queries that group rows or look at a window of them. */
final class RandomAggregates {
  private static final List<String> FRAMES =
      List.of(
          "",
          "ROWS 2 PRECEDING",
          "ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING",
          "RANGE BETWEEN 5 PRECEDING AND 3 FOLLOWING");

  private final Draft draft;
  private final RandomExpressions row;

  RandomAggregates(Draft draft) {
    this.draft = draft;
    row = draft.overTables("");
  }

  String grouped() {
    if (draft.oneIn(4)) {
      return "SELECT %s x, %s y FROM %s".formatted(result(), result(), draft.from(row));
    }
    String key = row.key();
    return "SELECT %s x, %s y, %s z FROM %s GROUP BY %s%s"
        .formatted(key, result(), result(), draft.from(row), draft.pick("1", "ALL", key), having());
  }

  String groupingSets() {
    String first = row.key();
    String second = draft.pick("k", row.identity(1, "c1"), row.call(0));
    String sets =
        draft.pick(
            "ROLLUP(%s, %s)",
            "CUBE(%s, %s)", "GROUPING SETS ((%s), (%s), ())", "%s, %s WITH ROLLUP");
    return "SELECT %s x, %s y, %s z, grouping_id() g FROM %s GROUP BY %s%s"
        .formatted(
            draft.oneIn(2) ? first : row.callOn(first),
            result(),
            second,
            draft.from(row),
            sets.formatted(first, second),
            having());
  }

  String distinct() {
    String shared = row.number(1);
    String other = draft.oneIn(2) ? shared : row.number(1);
    String third =
        switch (draft.below(4)) {
          case 0 -> "percentile(DISTINCT %s, 0.5)".formatted(shared);
          case 1 -> "count(DISTINCT %s, %s)".formatted(row.identity(1, "c1"), shared);
          case 2 -> "sort_array(collect_set(DISTINCT %s))".formatted(shared);
          default -> aggregate();
        };
    return "SELECT count(DISTINCT %s) x, %s(DISTINCT %s)%s y, %s z FROM %s%s"
        .formatted(
            shared,
            sum(),
            other,
            filterClause(),
            third,
            draft.from(row),
            draft.oneIn(2) ? "" : " GROUP BY " + row.key());
  }

  String timeWindow() {
    String time =
        "timestamp_seconds(%s)".formatted(draft.oneIn(2) ? "id + id DIV 9 * 9" : row.call(0));
    String window =
        draft.pick(
            "session_window(ts, '5 seconds')",
            "session_window(ts, '3 seconds'), k",
            "session_window(ts, '3 seconds'), " + row.key(),
            "window(ts, '20 seconds', '10 seconds')");
    return "SELECT %s x, %s y, max(%s) z FROM (SELECT *, %s ts FROM %s) GROUP BY %s"
        .formatted(result(), result(), row.condition(1), time, draft.from(row), window);
  }

  String window() {
    String partition = draft.oneIn(5) ? "" : "PARTITION BY " + row.key();
    String ranking =
        draft.pick(
            "bigint(rank() OVER (%s ORDER BY %s))",
            "lag(%2$s) OVER (%1$s ORDER BY id)", "max(%2$s) OVER (%1$s)", "%2$s");
    return "SELECT %s OVER (%s ORDER BY id %s) x, %s y, id FROM %s"
        .formatted(
            aggregate(),
            partition,
            draft.pick(FRAMES),
            ranking.formatted(partition, row.number(1)),
            draft.from(row));
  }

  /** {@code HAVING} or {@code ORDER BY} on an alias that hides a column of another type. */
  String shadowingAlias() {
    int column = 1 + draft.below(draft.functions.columns.size() - 1);
    String value;
    String alias = "c0";
    String call;
    switch (draft.below(3)) {
      case 0 -> {
        value = "c" + column;
        call = row.callOn(column, alias);
      }
      case 1 -> {
        value = row.number(1);
        alias = "c" + column;
        call = row.callOn(alias);
      }
      default -> {
        value = draft.pick("(%s / 2)", "string(%s)").formatted(row.number(1));
        call = "$%s(c0)".formatted(draft.pick(RandomFunctions.OVERLOADED));
      }
    }
    String from = draft.from(row);
    if (draft.oneIn(2)) {
      return "SELECT id, first(%s) AS %s FROM %s GROUP BY id HAVING %s %% 3 > 0"
          .formatted(value, alias, from, call);
    }
    draft.mark(Trait.ORDERED);
    return (draft.oneIn(2)
            ? "SELECT id, %s AS %s FROM %s ORDER BY %s, id"
            : "SELECT id, first(%s) AS %s FROM %s GROUP BY id ORDER BY %s DESC, id")
        .formatted(value, alias, from, call);
  }

  private String having() {
    return draft.oneIn(3)
        ? " HAVING " + draft.overNumbers("y", draft.oneIn(2) ? "y" : aggregate()).condition(1)
        : "";
  }

  /** An aggregate, perhaps filtered, and perhaps as the argument of a call. */
  private String result() {
    String aggregate = aggregate() + filterClause();
    return draft.oneIn(4) ? row.callOn(aggregate) : aggregate;
  }

  private String filterClause() {
    return draft.oneIn(5) ? " FILTER (WHERE %s)".formatted(row.condition(1)) : "";
  }

  private String aggregate() {
    if (draft.oneIn(3)) {
      int column = draft.pick(RandomFunctions.GROUPED_COLUMNS);
      String name = draft.pick(GroupFunctions.AGGREGATES);
      return "{fz_%s%s(%s)|%s(digest(%3$s))}"
          .formatted(
              name, column, row.argument(column, 1), name.equals("summed") ? "sum" : "object_sum");
    }
    return "%s(%s)".formatted(draft.oneIn(3) ? draft.pick("max", "count") : sum(), row.number(2));
  }

  private String sum() {
    return switch (draft.below(3)) {
      case 0 -> "sum";
      case 1 -> "{fz_sum|sum}";
      default -> "{fz_%s|object_sum}".formatted(draft.pick(GroupFunctions.OBJECT_SUMS));
    };
  }
}
