package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.differential.Query.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Writes a random query of any kind. */
final class RandomQueries {
  /**
   * Queries that others can be built on: each has the numbers {@code x} and {@code y} among its
   * columns. A kind's weight is how often it stands in the list.
   */
  private static final List<Kind> RELATIONS = new ArrayList<>();

  private static final List<Kind> ALL = new ArrayList<>();

  private interface Kind extends Function<Draft, String> {}

  static {
    add(RELATIONS, 10, RandomQueries::projection);
    add(RELATIONS, 4, RandomQueries::higherOrder);
    add(RELATIONS, 4, draft -> new RandomAggregates(draft).grouped());
    add(RELATIONS, 2, draft -> new RandomAggregates(draft).groupingSets());
    add(RELATIONS, 2, draft -> new RandomAggregates(draft).distinct());
    add(RELATIONS, 2, draft -> new RandomAggregates(draft).timeWindow());
    add(RELATIONS, 3, draft -> new RandomAggregates(draft).window());
    add(RELATIONS, 7, draft -> new RandomJoins(draft).join());
    add(RELATIONS, 2, draft -> new RandomJoins(draft).byName());
    add(RELATIONS, 1, draft -> new RandomJoins(draft).keyUsedTwice());
    add(RELATIONS, 1, draft -> new RandomJoins(draft).pruning());
    add(RELATIONS, 3, draft -> new RandomJoins(draft).subquery());
    add(RELATIONS, 1, draft -> new RandomJoins(draft).lateralSubquery());
    add(RELATIONS, 2, draft -> new RandomTableCalls(draft).onNumbers());
    add(RELATIONS, 1, draft -> new RandomTableCalls(draft).onValues());
    add(RELATIONS, 2, draft -> new RandomTableCalls(draft).onTable());
    ALL.addAll(RELATIONS);
    add(ALL, 4, draft -> new RandomAggregates(draft).shadowingAlias());
    add(ALL, 3, RandomQueries::sortedOrLimited);
    add(ALL, 2, RandomQueries::nondeterministic);
    add(ALL, 2, RandomQueries::nested);
    add(ALL, 2, RandomQueries::commonTable);
    add(ALL, 2, RandomQueries::setOperation);
    add(ALL, 1, RandomQueries::view);
    add(ALL, 2, RandomQueries::sqlFunction);
    add(ALL, 1, RandomQueries::write);
  }

  private RandomQueries() {}

  private static void add(List<Kind> kinds, int weight, Kind kind) {
    kinds.addAll(Collections.nCopies(weight, kind));
  }

  static Query draw(Random random, RandomFunctions functions) {
    Draft draft = new Draft(random, functions);
    if (draft.oneIn(30)) {
      draft.mark(Trait.CACHED);
    }
    return draft.finish(draft.pick(ALL).apply(draft));
  }

  private static String relation(Draft draft) {
    return draft.oneIn(2) ? projection(draft) : draft.pick(RELATIONS).apply(draft);
  }

  private static String projection(Draft draft) {
    RandomExpressions row = draft.overTables("");
    return "SELECT %s x, %s y, id, %s v, %s b FROM %s"
        .formatted(row.number(3), row.number(1), row.value(), row.condition(2), draft.from(row));
  }

  /** Lambdas beside calls, straight over a scan's vectors. */
  private static String higherOrder(Draft draft) {
    RandomExpressions row = draft.overTables("");
    String number = row.higherOrderNumber(1);
    return "SELECT %s x, %s y, id FROM %s%s"
        .formatted(
            row.call(1),
            draft.oneIn(2) ? number : row.callOn(number),
            draft.pick("t_parquet", "t_parquet", "t_orc"),
            draft.oneIn(3) ? "" : " WHERE " + row.higherOrderCondition());
  }

  private static String sortedOrLimited(Draft draft) {
    RandomExpressions row = draft.overTables("");
    String query =
        "SELECT id, %s x, %s v FROM %s".formatted(row.number(2), row.value(), draft.from(row));
    boolean sorted = !draft.oneIn(3);
    if (sorted) {
      draft.mark(Trait.ORDERED);
      query +=
          " ORDER BY %s%s, id"
              .formatted(
                  draft.pick(row, draft.overNumbers("x")).number(1),
                  draft.pick("", " DESC", " NULLS LAST"));
    }
    if (!sorted || draft.oneIn(2)) {
      query += " LIMIT %s%s".formatted(1 + draft.below(9), draft.pick("", "", " OFFSET 2"));
    }
    return query;
  }

  /** An argument that is evaluated twice, or for another row, changes these answers. */
  private static String nondeterministic(Draft draft) {
    RandomExpressions row = draft.overTables("");
    String changing =
        draft.pick("monotonically_increasing_id() % 97", "bigint(rand(42) * 50)", "$restless(id)");
    RandomSignature function =
        draft.pick(draft.functions.digestsOf(0).stream().filter(f -> !f.strict()).toList());
    String call = row.call(function, changing + " + nvl(" + row.number(1) + ", 0)");
    return "SELECT id, %s, %s FROM %s"
        .formatted(
            draft.oneIn(2) ? call : "IF(%s, %s, NULL)".formatted(row.condition(1), call),
            row.number(1),
            draft.from(row));
  }

  private static String nested(Draft draft) {
    String hint =
        draft.pick("", "/*+ REPARTITION(2) */ ", "/*+ REPARTITION(2, x) */ ", "DISTINCT ");
    String query = over(draft, "(SELECT %sx, y FROM (%s))".formatted(hint, relation(draft)));
    return draft.oneIn(3) ? query + " DISTRIBUTE BY " + draft.overNumbers("x").call(0) : query;
  }

  private static String over(Draft draft, String relation) {
    RandomExpressions pair = draft.overNumbers("x", "y");
    return "SELECT x, y, %s z FROM %s%s".formatted(pair.number(2), relation, pair.filter());
  }

  /** Reads a relation twice, which Spark computes once if it ends in an exchange. */
  private static String commonTable(Draft draft) {
    String body =
        draft.oneIn(2)
            ? relation(draft)
            : "SELECT x, sum(y) y FROM (%s) GROUP BY x".formatted(relation(draft));
    String use =
        draft.pick(
            "SELECT x, y FROM c UNION ALL SELECT x, y FROM c",
            "SELECT a.x, a.y, b.y FROM c a JOIN c b ON a.x = b.x",
            "SELECT x, y FROM c WHERE y >= (SELECT avg(x + y) FROM c)");
    return "WITH c AS (%s) %s".formatted(body, use);
  }

  private static String setOperation(Draft draft) {
    RandomExpressions row = draft.overTables("");
    return over(
        draft,
        "(SELECT x %% 4 x, y %% 3 y FROM (%s) %s%s SELECT %s, %s FROM %s)"
            .formatted(
                relation(draft),
                draft.pick("UNION", "INTERSECT", "EXCEPT"),
                draft.pick("", " ALL"),
                row.key(),
                row.key(),
                draft.source(RandomTables.SMALL)));
  }

  private static String view(Draft draft) {
    draft.prepare("CREATE OR REPLACE TEMP VIEW v AS " + relation(draft));
    return over(draft, "v");
  }

  private static String sqlFunction(Draft draft) {
    RandomExpressions row = draft.overTables("");
    RandomExpressions parameters = draft.overNumbers("p", "q");
    String create =
        "CREATE OR REPLACE TEMPORARY FUNCTION %s(p BIGINT, q BIGINT) RETURNS %s RETURN %s";
    if (draft.oneIn(2)) {
      draft.prepare(create.formatted("scalar_f", "BIGINT", parameters.call(2)));
      RandomExpressions calls =
          draft.overNumbers("id", "scalar_f(%s, c0)".formatted(row.number(1)));
      return "SELECT scalar_f(id, %s), %s FROM %s"
          .formatted(row.number(1), calls.call(0), draft.from(row));
    }
    String body =
        "SELECT %s FROM %s"
            .formatted(
                draft.overNumbers("col").call(1), new RandomTableCalls(draft).range("(p + q) % 4"));
    draft.prepare(create.formatted("table_f", "TABLE(n BIGINT)", body));
    return draft.oneIn(2)
        ? "SELECT n FROM table_f(%s, 1)".formatted(draft.below(9))
        : "SELECT id, n FROM %s, LATERAL table_f(id, c0)"
            .formatted(draft.source(RandomTables.SMALL));
  }

  private static String write(Draft draft) {
    String table = RandomTables.WRITTEN;
    String rows =
        "SELECT x, y, %s %% 2 p FROM (%s)"
            .formatted(draft.overNumbers("x", "y").call(0), relation(draft));
    String layout =
        draft.pick("", " PARTITIONED BY (p)", " CLUSTERED BY (p) SORTED BY (x) INTO 2 BUCKETS");
    draft.prepare("DROP TABLE IF EXISTS " + table);
    if (draft.oneIn(2)) {
      draft.prepare("CREATE TABLE %s USING parquet%s AS %s".formatted(table, layout, rows));
    } else {
      draft.prepare(
          "CREATE TABLE %s(x BIGINT, y DOUBLE, p INT) USING parquet%s".formatted(table, layout));
      draft.prepare("INSERT %s %s %s".formatted(draft.pick("INTO", "OVERWRITE"), table, rows));
    }
    return "SELECT * FROM " + table;
  }
}
