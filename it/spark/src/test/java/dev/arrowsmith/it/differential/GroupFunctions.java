package dev.arrowsmith.it.differential;

import java.util.List;

/** The source of aggregates and table functions over one random type, and over numbers. */
final class GroupFunctions {
  /** Each sums the digests of the values that are not NULL, and keeps its state another way. */
  static final List<String> AGGREGATES = List.of("summed", "kept", "whole");

  /** Each numbers the rows of a group. */
  static final List<String> GROUPED =
      List.of("streamed", "listed", "counted", "carried", "generic");

  /** Each sums numbers in a state that Spark holds as an object. */
  static final List<String> OBJECT_SUMS = List.of("sum_list", "sum_vectors", "sum_whole");

  /** Each gives the rows 0 to n - 1, in a column {@code col}. */
  static final List<String> RANGES = List.of("upto", "upto_vectors");

  static final String OVER_NUMBERS =
      """
      @ArrowUdaf(name = "fz_sum") static class Sum {
        long sum; boolean any;
        void add(long x) { sum += x; any = true; }
        void merge(Sum other) { sum += other.sum; any |= other.any; }
        Long result() { return any ? sum : null; }
      }
      @ArrowUdaf(name = "fz_sum_list") static class SumList {
        List<Long> values = new ArrayList<>();
        void add(long x) { values.add(x); }
        void merge(SumList other) { values.addAll(other.values); }
        Long result() { return values.stream().reduce(Long::sum).orElse(null); }
      }
      @ArrowUdaf(name = "fz_sum_vectors") static class SumVectors {
        long sum; boolean any;
        void add(BigIntVector x) {
          for (int i = 0; i < x.getValueCount(); i++) { if (!x.isNull(i)) { sum += x.get(i); any = true; } }
        }
        void merge(SumVectors other) { sum += other.sum; any |= other.any; }
        Long result() { return any ? sum : null; }
      }
      @ArrowUdaf static Long fz_sum_whole(long[] values) {
        return values.length == 0 ? null : LongStream.of(values).sum();
      }
      @ArrowUdf static <T> T fz_any(T x) { return x; }
      record Step(long col) {}
      @ArrowUdtf static Stream<Step> fz_upto(long n) { return LongStream.range(0, n).mapToObj(Step::new); }
      @ArrowUdtf static void fz_upto_vectors(BigIntVector n, @SqlType("col bigint") BatchSink out) {
        int[] inputRows = IntStream.range(0, n.getValueCount()).filter(i -> !n.isNull(i))
            .flatMap(i -> LongStream.range(0, n.get(i)).mapToInt(step -> i)).toArray();
        BigIntVector col = (BigIntVector) out.batch().getVector("col");
        for (int i = 0; i < inputRows.length; i++) {
          col.setSafe(i, i > 0 && inputRows[i] == inputRows[i - 1] ? col.get(i - 1) + 1 : 0);
        }
        out.emit(inputRows.length, inputRows);
      }
      """;

  private static final String SOURCE =
      """
      @ArrowUdaf(name = "fz_summed#") static class Summed# {
        long sum; int count;
        void add(TYPE x) { sum += Digest.of((Object) x); count++; }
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
        return values.stream().map(x -> Digest.of((Object) x)).reduce(Long::sum).orElse(null);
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
      record AnyIn#<T>(long id, T v) {}
      record AnyOut#<T>(long id, int place, T v) {}
      @ArrowUdtf static <T> Stream<AnyOut#<T>> fz_generic#(@InputTable List<AnyIn#<T>> rows) {
        return IntStream.range(0, rows.size()).mapToObj(i -> new AnyOut#<>(rows.get(i).id(), i + 1, rows.get(i).v()));
      }
      record Place#(int place) {}
      @ArrowUdtf static Stream<Carried<Place#>> fz_carried#(@InputTable List<Carried<In#>> rows) {
        return IntStream.range(0, rows.size()).map(i -> rows.size() - i).mapToObj(i -> rows.get(i - 1).with(new Place#(i)));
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
