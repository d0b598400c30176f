package dev.arrowsmith.it.differential;

import dev.arrowsmith.it.support.JavaValues;
import dev.arrowsmith.it.support.Results;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.util.Text;
import org.apache.spark.sql.RowFactory;

/** The body of every random function, and of its plain twin. */
public final class Digest {
  static final String REFUSAL = "refused";

  /** A class of public fields, which is a struct of them. */
  public interface Bean extends Supplier<Object> {
    @Override
    default Object get() {
      return RowFactory.create(
          Stream.of(getClass().getFields())
              .map(
                  field ->
                      JavaValues.external(
                          JavaValues.unchecked(() -> JavaValues.opened(field).get(this))))
              .toArray());
    }
  }

  /** A class that SQL knows only through its converters. */
  public static final class Held<T> implements Supplier<Object> {
    /** What SQL sees. */
    public record Stored<T>(T value) {}

    private final T value;

    private Held(T value) {
      this.value = value;
    }

    public static <T> Held<T> fromSql(Stored<T> stored) {
      return new Held<>(stored.value());
    }

    public static <T> Stored<T> toSql(Held<T> held) {
      return new Stored<>(held.value);
    }

    @Override
    public Object get() {
      return toSql(this);
    }
  }

  private Digest() {}

  /**
   * A small number that depends on all of each value, whether as Java or as a {@code Row} holds it.
   */
  public static long of(Object... values) {
    return Math.floorMod(Results.plain(JavaValues.external(Arrays.asList(values))).hashCode(), 101);
  }

  /** Whether a strict function throws in place of giving this digest. */
  static boolean isRefused(long digest) {
    return digest % 7 == 0;
  }

  /** The digest, as one counted call of {@code function}. */
  public static long call(String function, boolean strict, Object... values) {
    Tally.count(function, 1);
    long digest = of(values);
    if (strict && isRefused(digest)) {
      Tally.count(REFUSAL, 1);
      throw new ArithmeticException(REFUSAL);
    }
    return digest;
  }

  /** A call for each row of a batch, which sees NULLs. */
  public static void callBatch(
      String function, boolean strict, BigIntVector out, FieldVector... columns) {
    for (int row = 0; row < out.getValueCount(); row++) {
      Object[] values = new Object[columns.length];
      for (int i = 0; i < values.length; i++) {
        Object value = columns[i].getObject(row);
        values[i] = value instanceof Text ? value.toString() : value;
      }
      out.set(row, call(function, strict, values));
    }
  }

  /** Returns a batch as it is. */
  public static void copy(String function, FieldVector values, FieldVector out) {
    Tally.count(function, values.getValueCount());
    for (int row = 0; row < values.getValueCount(); row++) {
      out.copyFromSafe(row, row, values);
    }
  }
}
