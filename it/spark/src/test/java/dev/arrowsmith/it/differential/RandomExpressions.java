package dev.arrowsmith.it.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes random expressions over the names in one scope. A number is a small {@code BIGINT} that is
 * not negative, so no sum overflows and no cast depends on a setting.
 */
final class RandomExpressions {
  private final Draft draft;
  private final List<String> tables;
  private final List<String> numbers;
  private final List<String> earlierCalls = new ArrayList<>();

  RandomExpressions(Draft draft, List<String> tables, List<String> numbers) {
    this.draft = draft;
    this.tables = tables;
    this.numbers = numbers;
  }

  /** A {@code WHERE} clause, or nothing. */
  String filter() {
    return draft.oneIn(2) ? " WHERE " + condition(2) : "";
  }

  /** A number with few values, for grouping and joining. */
  String key() {
    return "%s %% %s".formatted(draft.oneIn(4) ? number(1) : call(1), 2 + draft.below(4));
  }

  /** A value of any column's type. */
  String value() {
    int column = draft.below(draft.functions.columns.size());
    String call = identity(column, argument(column, 1));
    return draft.oneIn(2) ? call : "IF(%s, %s, NULL)".formatted(condition(1), call);
  }

  String number(int wanted) {
    int depth = Math.min(wanted, draft.deepest);
    int less = depth - 1;
    return switch (draft.below(depth <= 0 ? 4 : 14)) {
      case 0 -> draft.pick(numbers);
      case 1 -> earlierCalls.isEmpty() ? call(depth) : draft.pick(earlierCalls);
      case 4 -> "IF(%s, %s, %s)".formatted(condition(less), number(less), numberOrConstant(less));
      case 5 ->
          "CASE WHEN %s THEN %s WHEN %s THEN %s END"
              .formatted(condition(less), number(less), condition(less), numberOrConstant(less));
      case 6 ->
          "%s(%s, %s)"
              .formatted(
                  draft.pick("coalesce", "coalesce", "nvl", "nullif", "greatest"),
                  number(less),
                  numberOrConstant(less));
      case 7 -> "(%s + %s)".formatted(number(less), numberOrConstant(less));
      // Under ANSI, the argument fails on the rows that the condition keeps from it.
      case 8 -> {
        String divisor = draft.pick(numbers);
        yield "IF(%s %% 3 = 0, 1L, %s)".formatted(divisor, callOn("90 DIV (" + divisor + " % 3)"));
      }
      case 9 -> higherOrderNumber(less);
      default -> call(depth);
    };
  }

  private String numberOrConstant(int depth) {
    return switch (draft.below(12)) {
      case 0 -> "3L";
      case 1 -> callOn(draft.below(9) + "L");
      default -> number(depth);
    };
  }

  String condition(int wanted) {
    int depth = Math.min(wanted, draft.deepest);
    int less = depth - 1;
    return switch (depth <= 0 ? 0 : draft.below(10)) {
      case 1, 2 -> "(%s AND %s)".formatted(condition(less), condition(less));
      case 3, 4 -> "(%s OR %s)".formatted(condition(less), condition(less));
      case 5 -> "(%s IS %sNULL)".formatted(number(less), draft.pick("NOT ", "NOT ", ""));
      case 6 -> "(%s %s)".formatted(number(less), draft.pick("BETWEEN 5 AND 80", "NOT IN (1, 4)"));
      case 7 -> higherOrderCondition();
      default -> "(%s %% 5 > %s)".formatted(number(depth), draft.below(2));
    };
  }

  /** A number from a function that takes a lambda. */
  String higherOrderNumber(int depth) {
    String element = draft.newName("e");
    String body = lambdaBody(element);
    return switch (draft.below(tables.isEmpty() ? 3 : 5)) {
      case 0 ->
          "aggregate(%s, 0L, (total, %s) -> total + nvl(%s, 1))"
              .formatted(array(depth), element, body);
      case 1 -> "array_max(transform(%s, %s -> %s))".formatted(array(depth), element, body);
      case 2 ->
          "array_min(zip_with(%s, %s, (%s, other) -> nvl(%s, other)))"
              .formatted(array(depth), array(depth), element, body);
      case 3 ->
          "bigint(array_size(map_keys(map_filter(%s, (name, %s) -> nvl(%s, 0) %% 2 = 0))))"
              .formatted(argument(3, 1), element, body);
      default ->
          "bigint(array_size(filter(%s, %s -> %2$s IS NULL)))".formatted(anyArray(), element);
    };
  }

  /** A condition from a function that takes a lambda. */
  String higherOrderCondition() {
    String element = draft.newName("e");
    String test = draft.pick("%s IS NULL", "%s IS NOT NULL", "%s %% 3 > 0");
    return "%s(%s, %s -> %s)"
        .formatted(
            draft.pick("exists", "forall"), array(0), element, test.formatted(lambdaBody(element)));
  }

  private String lambdaBody(String element) {
    return draft.oneIn(2)
        ? element
        : draft.overNumbers(element, element, draft.pick(numbers)).call(1);
  }

  private String array(int depth) {
    return tables.isEmpty() || draft.oneIn(4)
        ? "array(%s, %s)".formatted(number(depth), draft.pick(numbers))
        : argument(2, 1);
  }

  private String anyArray() {
    List<String> arrays = new ArrayList<>();
    for (int i = 0; i < draft.functions.columns.size(); i++) {
      if (draft.functions.columns.get(i).sql().startsWith("array")) {
        arrays.add("c" + i);
      }
    }
    return draft.pick(tables) + draft.pick(arrays);
  }

  /** A call of any digest that this scope has arguments for. */
  String call(int depth) {
    RandomSignature function =
        draft.pick(tables.isEmpty() ? draft.functions.digestsOf(0) : draft.functions.digests);
    String call =
        call(
            function,
            function.columns().stream().map(c -> argument(c, depth)).collect(joining(", ")));
    earlierCalls.add(call);
    return call;
  }

  String callOn(String number) {
    return callOn(0, number);
  }

  /** A call of a digest on a value of this column's type. */
  String callOn(int column, String value) {
    return call(draft.pick(draft.functions.digestsOf(column)), value);
  }

  String call(RandomSignature function, String values) {
    String constant = function.form().takesConstant() ? draft.pick(", 2L", ", 1L + 4L") : "";
    String call = "%s(%s%s)".formatted(function.name(), values, constant);
    // The guard holds exactly where the call throws.
    return !function.strict() || draft.mayFail
        ? "$" + call
        : "IF(refuses_%s, NULL, $%1$s)".formatted(call);
  }

  /** A value of this column's type. */
  String argument(int column, int depth) {
    boolean nests = Math.min(depth, draft.deepest) > 0 && draft.oneIn(3);
    if (column == 0) {
      return nests ? number(depth - 1) : draft.pick(numbers);
    }
    String name = draft.pick(tables) + "c" + column;
    return nests ? identity(column, name) : name;
  }

  /** A call that returns a value of this column's type as it is. */
  String identity(int column, String value) {
    boolean onVectors = !draft.functions.columns.get(column).isNested() && draft.oneIn(2);
    String passed = column % 2 == 0 ? value : "{fz_any|}(" + value + ")";
    return "$%s%s(%s)".formatted(onVectors ? "copy" : "same", column, passed);
  }
}
