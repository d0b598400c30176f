package dev.arrowsmith.it.differential;

import java.util.List;

/** Writes random queries that pair the rows of {@code a} and {@code b}. */
final class RandomJoins {
  private static final List<String> TYPES =
      List.of("INNER", "INNER", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI");

  private final Draft draft;
  private final RandomExpressions left;
  private final RandomExpressions right;
  private final RandomExpressions both;

  RandomJoins(Draft draft) {
    this.draft = draft;
    left = draft.overTables("a.");
    right = draft.overTables("b.");
    both = draft.overTables("a.", "b.");
  }

  String join() {
    String type = draft.pick(TYPES);
    RandomExpressions output = type.contains(" ") ? left : both;
    String tables =
        draft.oneIn(4)
            ? "%s a%s %s b WHERE %s"
                .formatted(source(), draft.pick(",", " CROSS JOIN"), source(), condition())
            : "%s a %s JOIN %s b ON %s%s"
                .formatted(
                    source(), type, source(), condition(), draft.oneIn(3) ? output.filter() : "");
    return "SELECT %s%s x, %s y, a.id FROM %s"
        .formatted(hint(), output.number(1), output.number(0), tables);
  }

  /** Joins on the columns that have one name. */
  String byName() {
    String side = "(SELECT %s x, %s %s FROM %s) %s";
    RandomExpressions row = draft.overTables("");
    String type = draft.pick(TYPES);
    boolean natural = !type.contains(" ") && draft.oneIn(2);
    return "SELECT %sx, %s y FROM %s %s JOIN %s%s"
        .formatted(
            hint(),
            (type.contains(" ") ? draft.overNumbers("x", "p") : draft.overNumbers("x", "p", "q"))
                .number(1),
            side.formatted(row.key(), row.number(0), "p", source(), "a"),
            natural ? "NATURAL " + type : type,
            side.formatted(row.key(), row.number(0), "q", source(), "b"),
            natural ? "" : " USING (x)");
  }

  /** Groups or joins again on a join's key, which needs no further shuffle. */
  String keyUsedTwice() {
    String key = left.call(0);
    String join = "%s a JOIN %s b ON %s = %s".formatted(source(), source(), key, right.number(0));
    return draft.oneIn(2)
        ? "SELECT %s%s x, count(*) y FROM %s GROUP BY 1".formatted(hint(), key, join)
        : "SELECT %sa.id x, b.id + c.id y FROM %s %s JOIN %s c ON %s = c.id"
            .formatted(hint(), join, draft.pick("INNER", "LEFT"), source(), key);
  }

  /** A join whose small side decides which partitions of the other are read. */
  String pruning() {
    return "SELECT %s%s x, b.id y FROM %s a JOIN %s b ON %s = %s %% 3 WHERE %s"
        .formatted(
            draft.pick("", "/*+ BROADCAST(b) */ "),
            left.number(0),
            RandomTables.PARTITIONED,
            source(),
            draft.oneIn(4) ? left.identity(0, "a.k") : "a.k",
            right.call(0),
            draft.oneIn(2) ? "b.id < " + (2 + draft.below(4)) : right.call(0) + " < 40");
  }

  String subquery() {
    String inner = "FROM %s b".formatted(source());
    String correlated = inner + " WHERE " + equality();
    String uncorrelated = inner + right.filter();
    String either = draft.oneIn(2) ? correlated : uncorrelated;
    String scalar =
        "(SELECT %s(%s) %s)".formatted(draft.pick("max", "{fz_sum|sum}"), right.number(1), either);
    String outer = "FROM %s a".formatted(source());
    if (draft.oneIn(3)) {
      return "SELECT a.id x, %s y %s"
          .formatted(draft.oneIn(2) ? scalar : left.callOn(scalar), outer);
    }
    String not = draft.pick("", "", "NOT ");
    String test =
        switch (draft.below(4)) {
          case 0 -> "%s < %s".formatted(left.number(1), scalar);
          case 1 -> "%sEXISTS (SELECT 1 %s)".formatted(not, correlated);
          default -> "%s %sIN (SELECT %s %s)".formatted(left.key(), not, right.key(), either);
        };
    return "SELECT a.id x, %s y %s WHERE %s%s"
        .formatted(
            left.number(1),
            outer,
            draft.oneIn(3) ? left.condition(0) + draft.pick(" AND ", " OR ") : "",
            test);
  }

  String lateralSubquery() {
    String subquery =
        switch (draft.below(3)) {
          case 0 -> "SELECT %s n".formatted(left.number(1));
          case 1 ->
              "SELECT %s n FROM %s b WHERE %s".formatted(right.number(1), source(), equality());
          default ->
              "SELECT sum(%s) n FROM %s b WHERE %s"
                  .formatted(right.number(1), source(), equality());
        };
    RandomExpressions output = draft.overNumbers("a.id", "n");
    return "SELECT n x, %s y FROM %s a %s"
        .formatted(
            output.number(1),
            source(),
            draft.oneIn(2)
                ? "JOIN LATERAL (%s)".formatted(subquery)
                : "LEFT JOIN LATERAL (%s) ON %s".formatted(subquery, output.condition(0)));
  }

  private String source() {
    return draft.source(RandomTables.SMALL);
  }

  private String hint() {
    return draft.oneIn(2)
        ? ""
        : "/*+ %s(%s) */ "
            .formatted(
                draft.pick("BROADCAST", "MERGE", "SHUFFLE_HASH", "SHUFFLE_REPLICATE_NL"),
                draft.pick("a", "b"));
  }

  private String condition() {
    return switch (draft.below(8)) {
      case 0 -> both.condition(2);
      case 1 -> equality() + " AND " + equality();
      case 2, 3 -> equality() + " AND " + draft.pick(left, right, both).condition(1);
      default -> equality();
    };
  }

  private String equality() {
    String equals = draft.pick(" = ", " = ", " = ", " <=> ");
    return switch (draft.below(6)) {
      case 0 -> left.identity(1, "a.c1") + equals + "b.c1";
      case 1 -> "a.k" + equals + right.key();
      case 2 -> left.call(0) + equals + right.call(0);
      default -> left.key() + equals + right.key();
    };
  }
}
