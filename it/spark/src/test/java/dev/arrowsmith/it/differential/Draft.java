package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.differential.Query.Trait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** One query while it is written: its random choices, and what they have required so far. */
final class Draft {
  final RandomFunctions functions;

  /** How deep its expressions nest. */
  final int deepest;

  /** Whether it may call a function on a value that the function refuses. */
  final boolean mayFail;

  private final Random random;
  private final List<String> statements = new ArrayList<>();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private int names;

  Draft(Random random, RandomFunctions functions) {
    this.random = random;
    this.functions = functions;
    deepest = pick(0, 0, 1, 1, 1, 2, 3);
    mayFail = oneIn(8);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int chances) {
    return below(chances) == 0;
  }

  <T> T pick(List<T> choices) {
    return RandomType.pick(random, choices);
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  String newName(String stem) {
    return stem + names++;
  }

  void mark(Trait trait) {
    traits.add(trait);
  }

  /** Adds a statement that runs before the query. */
  void prepare(String statement) {
    statements.add(statement);
  }

  Query finish(String query) {
    statements.add(query);
    return new Query(statements, traits);
  }

  /** Expressions over the rows of tables, each given as {@code "alias."} or as {@code ""}. */
  RandomExpressions overTables(String... qualifiers) {
    List<String> numbers = new ArrayList<>();
    for (String qualifier : qualifiers) {
      numbers.addAll(List.of(qualifier + "c0", qualifier + "id"));
    }
    return new RandomExpressions(this, List.of(qualifiers), numbers);
  }

  /** Expressions over these {@code BIGINT} values alone. */
  RandomExpressions overNumbers(String... numbers) {
    return new RandomExpressions(this, List.of(), List.of(numbers));
  }

  /** A table, or now and then a subquery with the same columns and a unique {@code id}. */
  String source(List<String> tables) {
    String table = pick(tables);
    RandomExpressions row = overTables("");
    return switch (below(16)) {
      case 0, 1 -> "(SELECT * EXCEPT (c0), %s c0 FROM %s)".formatted(row.call(1), table);
      case 2 -> "(SELECT * FROM %s WHERE %s)".formatted(table, row.condition(1));
      default -> table;
    };
  }

  /** What follows {@code FROM} in a query of one table, with or without a filter. */
  String from(RandomExpressions row) {
    return source(RandomTables.LARGE) + row.filter();
  }
}
