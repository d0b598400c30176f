package dev.arrowsmith.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.runtime.FunctionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Kernels on Arrow data, with no Spark session. Closing the allocator checks for leaks. */
class ScalarKernelsTest {
  private final BufferAllocator allocator = new RootAllocator();
  private final List<AutoCloseable> open = new ArrayList<>();

  @AfterEach
  void nothingLeaks() throws Exception {
    AutoCloseables.close(open);
    allocator.close();
  }

  private <T extends AutoCloseable> T own(T resource) {
    open.add(resource);
    return resource;
  }

  private BigIntVector longs(List<Long> values) {
    BigIntVector vector = own(new BigIntVector("v", allocator));
    IntStream.range(0, values.size())
        .filter(i -> values.get(i) != null)
        .forEach(i -> vector.setSafe(i, values.get(i)));
    vector.setValueCount(values.size());
    return vector;
  }

  private VarCharVector text(String data, int... offsets) {
    VarCharVector vector = own(new VarCharVector("s", allocator));
    vector.allocateNew(64, 8);
    vector.getDataBuffer().setBytes(0, data.getBytes(UTF_8));
    vector.setValueCount(offsets.length - 1);
    for (int i = 0; i < offsets.length; i++) {
      vector.getOffsetBuffer().setInt(4L * i, offsets[i]);
    }
    vector.getValidityBuffer().setByte(0, 0xFF);
    return vector;
  }

  private List<Object> values(FieldVector result) {
    own(result);
    // Arrow's validator takes every map for a list of the wrong type.
    org.apache.arrow.vector.util.ValueVectorUtility.validateFull(
        result instanceof MapVector map ? map.getDataVector() : result);
    return IntStream.range(0, result.getValueCount()).mapToObj(result::getObject).toList();
  }

  @Provide
  Arbitrary<List<Long>> columns() {
    return Arbitraries.of(0.0, 0.2, 1.0)
        .flatMap(
            nulls ->
                Arbitraries.longs()
                    .injectNull(nulls)
                    .list()
                    .ofMaxSize(1500)
                    .withSizeDistribution(RandomDistribution.uniform()));
  }

  @Property(tries = 60, seed = "7")
  void primitiveKernelsMatchADirectCall(@ForAll("columns") List<Long> column) throws Exception {
    List<Long> reversed = new ArrayList<>(column);
    Collections.reverse(reversed);
    List<Long> expected =
        IntStream.range(0, column.size())
            .mapToObj(
                i ->
                    column.get(i) == null || reversed.get(i) == null
                        ? null
                        : (Long) Numbers.multiply(column.get(i), reversed.get(i)))
            .toList();
    assertThat(values(NumbersArrow.multiply(longs(column), longs(reversed), allocator)))
        .isEqualTo(expected);
    assertThat(values(NumbersArrow.multiplyBatches(longs(column), longs(reversed), allocator)))
        .isEqualTo(expected);
    AutoCloseables.close(open);
    assertThat(allocator.getAllocatedMemory()).isZero();
  }

  @Test
  void aNullSkipsTheCall() {
    RowSamples.CALLS.set(0);
    assertThat(values(RowSamplesArrow.inc(longs(Arrays.asList(4L, null)), allocator)))
        .containsExactly(5L, null);
    assertThat(RowSamples.CALLS).hasValue(1);
  }

  @Test
  void offsetsNeedNotStartAtZero() {
    assertThat(values(RowSamplesArrow.charCount(text("redgreenblue", 3, 8, 12), allocator)))
        .containsExactly(5, 4);
  }

  @Test
  void nestedResultsAreValidArrow() {
    IntVector counts = own(new IntVector("n", allocator));
    counts.setSafe(1, 3);
    counts.setValueCount(3);
    assertThat(values(RowSamplesArrow.allTagged(counts, allocator)))
        .hasToString("[null, [{\"id\":1,\"tag\":\"p\"},null,{\"id\":3}], null]");
    ListVector pieces = own(TextArrow.splitClean(text("1.5,2", 0, 5, 5), allocator));
    assertThat(values(RowSamplesArrow.keyed(pieces, allocator)))
        .hasSize(2)
        .first()
        .asString()
        .contains("\"key\":1.5", "\"key\":2.0");
  }

  @Test
  void aKernelWithoutVectorsTakesARowCount() {
    assertThat(values(RowSamplesArrow.token(3, allocator))).doesNotHaveDuplicates().hasSize(3);
  }

  @Test
  void badVectorsAreRefused() {
    BigIntVector one = longs(List.of(1L));
    assertThatThrownBy(() -> NumbersArrow.multiply(one, longs(List.of(1L, 2L)), allocator))
        .hasMessageContaining("a has 1 values and b has 2");
    assertThatThrownBy(() -> RowSamplesArrow.charCount(text("abc", 0, 3, 1), allocator))
        .hasMessageContaining("offset 2 is lower");
    assertThatThrownBy(() -> RowSamplesArrow.charCount(text("abc", -8, 3), allocator))
        .hasMessageContaining("malformed");
    assertThatThrownBy(() -> RowSamplesArrow.charCount(text("abc", 0, 1 << 30), allocator))
        .hasMessageContaining("malformed");
    ListVector strings = own(TextArrow.splitClean(text("a", 0, 1), allocator));
    assertThatThrownBy(() -> NumbersArrow.dot(strings, strings, allocator))
        .hasMessageContaining("a.element must be an Arrow FloatingPoint(DOUBLE)");
    strings.getDataVector().close();
    assertThatThrownBy(() -> RowSamplesArrow.sameStrings(strings, allocator))
        .hasMessageContaining("malformed or closed");
  }

  @Test
  void aFailureReleasesTheResult() {
    BigIntVector values = longs(LongStream.range(0, 2000).map(i -> 1500 - i).boxed().toList());
    assertThatThrownBy(() -> RowSamplesArrow.strict(values, allocator))
        .isInstanceOf(FunctionException.class)
        .hasRootCauseMessage("negative: -1");
  }

  @Test
  void kernelObjectsKeepTheirStateUntilClosed() {
    RowSamples.CLOSED.set(0);
    RowSamplesArrow.RunningTotalsKernel totals = RowSamplesArrow.runningTotals();
    try (totals;
        RowSamplesArrow.ShiftedKernel shifted = RowSamplesArrow.shifted("10", "5")) {
      assertThat(values(totals.apply(longs(List.of(1L, 2L)), allocator))).containsExactly(1L, 3L);
      assertThat(values(totals.apply(longs(List.of(4L)), allocator))).containsExactly(7L);
      assertThat(values(shifted.apply(longs(List.of(1L)), allocator))).containsExactly(16L);
    }
    assertThat(RowSamples.CLOSED).hasValue(3);
    assertThatThrownBy(() -> totals.apply(longs(List.of(4L)), allocator))
        .hasMessageContaining("is closed");
  }
}
