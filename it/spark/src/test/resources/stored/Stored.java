package com.acme.stored;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;

/** The source of the jars in this folder. A jar is built once, when its format is new. */
public final class Stored {
  record Entry(LocalDate day, @SqlType("decimal(5,2)") BigDecimal price, Map<String, long[]> parts) {}

  record Id(long id) {}

  /** Adds. */
  @ArrowUdf
  static long storedSum(long a, @Default("1") long b) {
    return a + b;
  }

  @ArrowUdf
  static List<Entry> storedTwice(Entry entry) {
    return List.of(entry, entry);
  }

  @ArrowUdf
  boolean storedMatch(String text, @Const Pattern pattern) {
    return pattern.matcher(text).matches();
  }

  @ArrowUdf
  static void storedBatch(BigIntVector x, @Out BigIntVector out) {
    for (int row = 0; row < x.getValueCount(); row++) {
      out.set(row, -x.get(row));
    }
  }

  @ArrowUdaf
  static final class StoredTotal {
    long total;

    void add(long x) {
      total += x;
    }

    void merge(StoredTotal other) {
      total += other.total;
    }

    long result() {
      return total;
    }
  }

  @ArrowUdaf
  static final class StoredSet {
    final TreeSet<Long> seen = new TreeSet<>();

    void add(long x) {
      seen.add(x);
    }

    void merge(StoredSet other) {
      seen.addAll(other.seen);
    }

    String result() {
      return seen.toString();
    }
  }

  @ArrowUdaf
  static int storedCount(long[] values) {
    return values.length;
  }

  @ArrowUdtf
  static Stream<Id> storedPair(long x) {
    return Stream.of(new Id(x), new Id(x + 1));
  }

  @ArrowUdtf
  static void storedGroups(@InputTable List<Id> group, @Key long key, Consumer<Id> out) {
    out.accept(new Id(10 * key + group.size()));
  }
}
