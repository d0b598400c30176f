package dev.arrowsmith.it.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.examples.MediansArrow;
import dev.arrowsmith.examples.MinMax;
import dev.arrowsmith.examples.WeightedMean;
import dev.arrowsmith.examples.WeightedMeanArrow;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.spi.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** The accumulators of {@code XArrow}, which must agree with Spark. */
class AccumulatorTest {
  private static Float8Vector vector(BufferAllocator allocator, List<Double> values) {
    Float8Vector vector = new Float8Vector("v", allocator);
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) != null) {
        vector.setSafe(row, values.get(row));
      }
    }
    vector.setValueCount(values.size());
    return vector;
  }

  /** Whole numbers, whose sums are exact in any order. */
  @Provide
  Arbitrary<List<List<Double>>> splits() {
    return Arbitraries.integers()
        .between(-1000, 1000)
        .map(Integer::doubleValue)
        .injectNull(0.2)
        .list()
        .ofMaxSize(12)
        .list()
        .ofMinSize(1)
        .ofMaxSize(6);
  }

  @Property(tries = 150, seed = "5")
  void anySplitAndMergeOrderGivesOneAnswer(
      @ForAll("splits") List<List<Double>> parts, @ForAll Random order) {
    WeightedMean mean = new WeightedMean();
    MinMax range = new MinMax();
    parts.stream()
        .flatMap(List::stream)
        .filter(Objects::nonNull)
        .forEach(
            value -> {
              mean.add(value, value);
              range.add(value);
            });
    assertThat(
            merged(parts, order, WeightedMeanArrow::weightedMean, (a, v) -> a.add(v, v)).result())
        .isEqualTo(mean.result());
    assertThat(
            merged(
                    parts,
                    order,
                    Forms_WeightedMeanBatchesArrow::weightedMeanBatches,
                    (a, v) -> a.add(v, v))
                .result())
        .isEqualTo(mean.result());
    assertThat(
            merged(parts, order, Forms_MinMaxObjectArrow::minMaxObject, (a, v) -> a.add(v))
                .result())
        .isEqualTo(range.result());
  }

  private static <S, A extends Accumulator<S>> A merged(
      List<List<Double>> parts, Random order, Supplier<A> empty, BiConsumer<A, Float8Vector> add) {
    List<A> open = new ArrayList<>();
    try (BufferAllocator allocator = new RootAllocator()) {
      for (List<Double> part : parts) {
        try (Float8Vector values = vector(allocator, part)) {
          open.add(empty.get());
          add.accept(open.get(open.size() - 1), values);
        }
      }
    }
    while (open.size() > 1) {
      A other = open.remove(order.nextInt(open.size()));
      open.get(order.nextInt(open.size())).merge(other);
    }
    return open.get(0);
  }

  @Property(tries = 6, seed = "5")
  void anySplitGivesOneAnswerInSpark(@ForAll("splits") List<List<Double>> parts) {
    SparkSession spark = TestSpark.session(TestSpark.BATCH_ROWS, "5");
    List<Row> rows = parts.stream().flatMap(List::stream).map(v -> RowFactory.create(v)).toList();
    WeightedMean mean = new WeightedMean();
    rows.stream().filter(row -> !row.isNullAt(0)).forEach(row -> mean.add(row.getDouble(0), 3));
    Row means =
        spark
            .createDataFrame(rows, StructType.fromDDL("v double"))
            .repartition(parts.size())
            .selectExpr(
                Forms.ALL.stream()
                    .map(f -> Forms.name("weighted_mean", f) + "(v, 3)")
                    .toArray(String[]::new))
            .head();
    assertThat(Results.plain(means))
        .isEqualTo(Collections.nCopies(Forms.ALL.size(), mean.result()));
  }

  @Test
  void wholeGroupMethodRunsOnVectors() {
    try (BufferAllocator allocator = new RootAllocator();
        Float8Vector values = vector(allocator, Arrays.asList(9.0, null, 1.0, 2.0));
        Float8Vector shorter = vector(allocator, List.of(1.0))) {
      assertThat(MediansArrow.midValue(values)).isEqualTo(2.0);
      assertThat(FormsArrow.rowsSeenArrays(values)).isEqualTo(4);
      assertThat(FormsArrow.rowsSeenVectors(values)).isEqualTo(4);
      assertThatThrownBy(() -> FormsArrow.weightedMeanArrays(values, shorter))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("differ in length");
    }
  }

  @Test
  void accumulatorClosesItsConstants() {
    AggregateSamples.CLOSED.set(0);
    try (BufferAllocator allocator = new RootAllocator();
        VarCharVector texts = new VarCharVector("texts", allocator);
        var count = AggregateSamples_CountPrefixedArrow.countPrefixed("b")) {
      texts.setSafe(1, "be".getBytes(UTF_8));
      texts.setValueCount(2);
      count.add(texts);
      assertThat(count.result()).isEqualTo(1);
    }
    assertThat(AggregateSamples.CLOSED).hasValue(1);
  }
}
