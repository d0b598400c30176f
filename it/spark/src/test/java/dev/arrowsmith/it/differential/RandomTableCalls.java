package dev.arrowsmith.it.differential;

/** Writes random queries that call table functions, with twins made of generators and windows. */
final class RandomTableCalls {
  private final Draft draft;
  private final RandomExpressions row;
  private final int column;

  RandomTableCalls(Draft draft) {
    this.draft = draft;
    row = draft.overTables("");
    column = draft.pick(RandomFunctions.GROUPED_COLUMNS);
  }

  /** A call that gives the rows 0 to {@code n} - 1, in a column {@code col}. */
  String range(String n) {
    return "{fz_%s(%s)|explode(steps(%2$s))}".formatted(draft.pick(GroupFunctions.RANGES), n);
  }

  String onNumbers() {
    String call = range(row.key());
    String source = draft.source(RandomTables.LARGE);
    RandomExpressions output = draft.overNumbers("id", "col");
    String from =
        switch (draft.below(5)) {
          case 0 -> "(SELECT id, %s FROM %s)".formatted(call, source);
          case 1 -> "%s LATERAL VIEW %s%s steps".formatted(source, draft.pick("", "OUTER "), call);
          // Spark plans this join with a plain explode as an inner one.
          case 2 ->
              "%s LEFT JOIN LATERAL %s"
                  .formatted(source, call.replace("|explode(", "|explode_outer("));
          case 3 -> "%s, %s".formatted(source, range(row.callOn(draft.below(9) + "L") + " % 4"));
          default -> "%s, LATERAL %s".formatted(source, call);
        };
    return "SELECT col x, %s y, id FROM %s%s".formatted(output.number(1), from, output.filter());
  }

  String onValues() {
    return "SELECT id x, %s y, pos, col FROM (SELECT * FROM %s), LATERAL {fz_%s%s(%s, %s)|posexplode(array_repeat(%5$s, nvl(int(%6$s), 0)))}"
        .formatted(
            row.callOn("id + pos"),
            draft.from(row),
            draft.pick("pulled", "pushed"),
            column,
            row.argument(column, 1),
            row.number(1) + " % 3");
  }

  /** Each output reads every column, since Spark could prune the twin's and not the function's. */
  String onTable() {
    String values = "id, %s v".formatted(row.argument(column, 1));
    String rows =
        draft.oneIn(3)
            ? "{fz_even%s(TABLE(SELECT %s FROM %s))|(SELECT inline(slice(array(struct(id, 0 place, v)), 1, int(1 - id %% 2))) FROM (SELECT %2$s FROM %3$s))}"
                .formatted(column, values, draft.from(row))
            : "{fz_%s%s(TABLE%s PARTITION BY g ORDER BY id)|(SELECT id, row_number() OVER (PARTITION BY g ORDER BY id) place, v FROM %3$s)}"
                .formatted(
                    draft.pick(GroupFunctions.GROUPED),
                    column,
                    "(SELECT %s, %s g FROM %s)".formatted(values, row.key(), draft.from(row)));
    return "SELECT id + place + nvl(digest(v), 0) x, %s y, id, place, v FROM %s"
        .formatted(row.callOn("id + place + nvl(digest(v), 0)"), rows);
  }
}
