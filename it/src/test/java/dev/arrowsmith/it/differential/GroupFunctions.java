package dev.arrowsmith.it.differential;

import java.util.List;

/** The source of aggregates and table functions over one random type. */
final class GroupFunctions {
  /** Each sums the digests of the values that are not NULL, and keeps its state another way. */
  static final List<String> AGGREGATES = List.of("summed", "kept", "whole");

  /** Each numbers the rows of a group. */
  static final List<String> GROUPED = List.of("streamed", "listed", "counted");

  private static final String SOURCE =
      """
      @ArrowUdaf(name = "fz_summed#") static class Summed# {
        long sum; int count;
        void add(TYPE x) { sum += Digest.of(false, (Object) x); count++; }
        void merge(Summed# other) { sum += other.sum; count += other.count; }
        Long result() { return count == 0 ? null : sum; }
      }
      @ArrowUdaf(name = "fz_kept#") static class Kept# {
        List<BOXED> values = new ArrayList<>();
        void add(TYPE x) { values.add(x); }
        void merge(Kept# other) { values.addAll(other.values); }
        Long result() { return fz_whole#(values); }
      }
      @ArrowUdaf static Long fz_whole#(List<BOXED> values) {
        return values.stream().map(x -> Digest.of(false, (Object) x)).reduce(Long::sum).orElse(null);
      }
      record In#(long id, BOXED v) {}
      record Out#(long id, int place, @SqlType("DDL") BOXED v) {}
      record Copy#(int pos, @SqlType("DDL") BOXED col) {}
      @ArrowUdtf static Stream<Copy#> fz_pulled#(@Nullable BOXED x, long times) {
        return IntStream.range(0, (int) times).mapToObj(i -> new Copy#(i, x));
      }
      @ArrowUdtf static void fz_pushed#(@Nullable BOXED x, long times, Consumer<Copy#> out) {
        fz_pulled#(x, times).forEach(out);
      }
      @ArrowUdtf static void fz_even#(@InputTable In# row, Consumer<Out#> out) {
        if (row.id() % 2 == 0) { out.accept(new Out#(row.id(), 0, row.v())); }
      }
      @ArrowUdtf static void fz_streamed#(@InputTable Iterator<In#> rows, Consumer<Out#> out) {
        for (int place = 1; rows.hasNext(); place++) {
          In# row = rows.next();
          out.accept(new Out#(row.id(), place, row.v()));
        }
      }
      @ArrowUdtf static Stream<Out#> fz_listed#(@InputTable List<In#> rows) {
        return IntStream.range(0, rows.size()).mapToObj(i -> new Out#(rows.get(i).id(), i + 1, rows.get(i).v()));
      }
      @ArrowUdtf(name = "fz_counted#") static class Counted# {
        final List<Out#> seen = new ArrayList<>();
        void eval(@InputTable In# row) { seen.add(new Out#(row.id(), seen.size() + 1, row.v())); }
        Iterable<Out#> terminate() { return seen; }
      }
      """;

  private GroupFunctions() {}

  /** The members for the column with this number, which ends each of their names. */
  static String over(int column, RandomType type) {
    return SOURCE
        .replace("#", String.valueOf(column))
        .replace("TYPE", type.java())
        .replace("BOXED", type.boxed().java())
        .replace("DDL", type.sql());
  }
}
