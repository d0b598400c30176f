package dev.arrowsmith.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.runtime.FunctionException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The generated entry points on Arrow data. Closing the allocator proves that nothing leaks. */
class TableKernelsTest {
  private final BufferAllocator allocator = new RootAllocator();
  private final List<AutoCloseable> inputs = new ArrayList<>();

  @AfterEach
  void closeAll() throws Exception {
    inputs.add(allocator);
    AutoCloseables.close(inputs);
  }

  @Test
  void valuesGiveTheRowsOfEachCall() {
    assertThat(rows(WordsArrow.tokenize(texts("s", "a bb", null, "c"), allocator)))
        .containsExactly("a:1", "bb:2", "c:1");
    assertThat(rows(TableSamples_PhasesArrow.phases(ints("x", 1, null), allocator)))
        .containsExactly("eval:1", "terminate:1", "terminate:1");
    assertThat(rows(SplitColumnsArrow.splitColumns(texts("s", "a,b,c", "d"), 1, allocator)))
        .containsExactly("a:b,c", "d:null");
    assertThat(rows(TableSamplesArrow.pieces(texts("s", "a"), null, allocator))).isEmpty();
  }

  @Test
  void vectorsAreOneBatch() {
    IntVector x = ints("x", 1, 2);
    assertThat(rows(BatchesArrow.doubleY(x, ints("y", null, 4), allocator)))
        .containsExactly("1:null", "2:8");
    assertThat(x.get(1)).isEqualTo(2);
    assertThatThrownBy(() -> BatchesArrow.doubleY(ints("x", 1, 2), ints("y", 3), allocator))
        .hasMessageContaining("differ in length");
  }

  @Test
  void tableIsOneGroupWithColumnsByName() {
    VectorSchemaRoot table =
        VectorSchemaRoot.of(
            ints("y", 1, 2), texts("event_type", "a", "a"), ints("X", 3, null), ints("v", 5, 6));
    assertThat(rows(BatchesArrow.shiftPoints(table, allocator))).containsExactly("6:11", "null:12");
    assertThat(rows(CountEventsArrow.countEvents(table, allocator))).containsExactly("a:2");
    assertThat(rows(TableSamplesArrow.sameGroups(table, allocator)))
        .containsExactly("1:a:3:5", "2:a:null:6");
    assertThat(rows(TableSamplesArrow.groupSumString(table, "k", allocator)))
        .containsExactly("k:2:11");
    assertThat(
            rows(
                TableSamplesArrow.keyCountsDouble(
                    table, VectorSchemaRoot.of(ints("v")), 1.5, allocator)))
        .containsExactly("1.5:2:0");
    assertThat(
            rows(CountEventsArrow.countEvents(VectorSchemaRoot.of(texts("event_type")), allocator)))
        .isEmpty();
    assertThatThrownBy(() -> GroupsArrow.groupZscore(table, allocator))
        .hasMessageContaining("exactly one column id");
  }

  @Test
  void dynamicRowsAreChecked() {
    String ddl =
        "a bigint, b double, d decimal(3,2), e date, f array<int>, g map<string, struct<x: boolean, y: binary>>";
    assertThat(rows(TableSamples_DynamicArrow.dynamic(ddl, ints("which", 0), allocator)))
        .singleElement()
        .asString()
        .startsWith("1:1.5:1.01:19782:[1,2]:")
        .contains("\"x\":true");
    assertThatThrownBy(
            () -> TableSamples_DynamicArrow.dynamic("a int", ints("which", 1), allocator))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("in the column a");
  }

  @Test
  void nestedBatchesComeBackUnchanged() {
    String ddl =
        "a bigint, b double, d decimal(3,2), e date, f array<int>, g map<string, struct<x: boolean, y: binary>>";
    VectorSchemaRoot table =
        TableSamples_DynamicArrow.dynamic(ddl, ints("which", 0, 0, 0), allocator);
    List<String> echoed = rows(TableSamplesArrow.sameGroups(table, allocator));
    assertThat(echoed).hasSize(3).isEqualTo(rows(table));
  }

  private static List<String> rows(VectorSchemaRoot result) {
    try (result) {
      return result
          .contentToTSVString()
          .lines()
          .skip(1)
          .map(line -> line.replace('\t', ':'))
          .toList();
    }
  }

  private IntVector ints(String name, Integer... values) {
    IntVector vector = new IntVector(name, allocator);
    IntStream.range(0, values.length)
        .filter(i -> values[i] != null)
        .forEach(i -> vector.setSafe(i, values[i]));
    vector.setValueCount(values.length);
    inputs.add(vector);
    return vector;
  }

  private VarCharVector texts(String name, String... values) {
    VarCharVector vector = new VarCharVector(name, allocator);
    IntStream.range(0, values.length)
        .filter(i -> values[i] != null)
        .forEach(i -> vector.setSafe(i, values[i].getBytes(UTF_8)));
    vector.setValueCount(values.length);
    inputs.add(vector);
    return vector;
  }
}
