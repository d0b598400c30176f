package dev.arrowsmith.spark.internal.scalar.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The memo, on a clock that only calls advance. */
class MemoTest {
  private long now;
  private long lookups;
  private long calls;
  private long mostBytes;
  private final Memo memo = new Memo(null, () -> now);

  private void run(int rows, long callNanos, IntFunction<String> argument) {
    for (int row = 0; row < rows; row++) {
      UTF8String text = UTF8String.fromString(argument.apply(row));
      boolean on = memo.isOn();
      Object result = Memo.MISS;
      if (on) {
        lookups++;
        memo.key().addText(text);
        result = memo.find();
      }
      if (result == Memo.MISS) {
        calls++;
        now += callNanos;
        result = text;
        if (on) {
          memo.put(result);
        }
      }
      assertThat(result.equals(text)).isTrue();
      mostBytes = Math.max(mostBytes, memo.bytes());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2000, 30_000})
  void computesEachRepeatedValueOnce(int distinct) {
    Random random = new Random(1);
    run(600_000, 300, row -> "value " + random.nextInt(distinct));
    assertThat(calls).isEqualTo(distinct);
  }

  @Test
  void keepsValuesThatComeInLongCycles() {
    run(100_000, 300, row -> "value " + row % 3000);
    assertThat(calls).isEqualTo(3000);
  }

  @Test
  void restsWhileValuesAreDistinctAndWakesWhenTheyRepeat() {
    run(1_000_000, 300, row -> "value " + row);
    assertThat(lookups).isLessThan(10_000);
    calls = 0;
    run(1_000_000, 300, row -> "value " + row % 10);
    assertThat(calls).isLessThan(400_000);
  }

  @Test
  void staysWithinItsBytes() {
    String padding = "x".repeat(300);
    run(200_000, 100_000, row -> padding + row / 2);
    assertThat(mostBytes).isBetween(8L << 20, 16L << 20);
  }

  @Test
  void tellsApartWhatOnlyLooksAlike() {
    List<Consumer<MemoKey>> keys =
        List.of(
            key -> key.addDouble(0.0),
            key -> key.addDouble(-0.0),
            key -> List.of("ab", "c").forEach(part -> key.addText(UTF8String.fromString(part))),
            key -> List.of("a", "bc").forEach(part -> key.addText(UTF8String.fromString(part))),
            key -> key.addBinary(new byte[] {1}),
            key -> key.addBinary(new byte[] {1, 0}),
            key -> key.addDecimal(Decimal.apply("1.0")),
            key -> key.addDecimal(Decimal.apply("10")));
    MemoTable table = new MemoTable(bytes -> true);
    for (int i = 0; i < 2 * keys.size(); i++) {
      MemoKey key = new MemoKey();
      keys.get(i % keys.size()).accept(key);
      // With one hash for all, only the whole key can tell them apart.
      assertThat(table.find(key, 7)).isEqualTo(i < keys.size() ? -1 : i - keys.size());
      if (i < keys.size()) {
        table.add(key, 7, i);
      }
    }
  }
}
