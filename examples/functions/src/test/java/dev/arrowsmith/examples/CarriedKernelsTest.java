package dev.arrowsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.examples.Visits.Event;
import dev.arrowsmith.examples.Visits.Session;
import dev.arrowsmith.runtime.Carried;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.UInt2Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Functions on carried rows, called directly and on Arrow data. */
class CarriedKernelsTest {
  record Times(int n) {}

  record Copy(int copy) {}

  record Nested(
      int n,
      boolean odd,
      String text,
      List<Instant> times,
      Map<String, List<Times>> map,
      Times inner) {}

  @ArrowUdtf
  static Stream<Nested> nested(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            i ->
                i % 5 == 2
                    ? new Nested(2, false, null, null, null, null)
                    : new Nested(
                        (i + 1) % 4 % 3,
                        i % 2 == 1,
                        "x".repeat(i),
                        Collections.nCopies(i % 3, Instant.ofEpochSecond(i)),
                        Map.of("k" + i, Collections.nCopies(i % 2, new Times(i))),
                        new Times(i)));
  }

  @ArrowUdtf
  static void copies(@InputTable Carried<Times> row, Consumer<Carried<Copy>> out) {
    IntStream.range(0, row.value().n()).forEach(i -> out.accept(row.with(new Copy(i))));
  }

  @ArrowUdtf
  static List<Carried<?>> backwards(@InputTable List<Carried<Times>> rows) {
    List<Carried<?>> reversed = new ArrayList<>(rows);
    Collections.reverse(reversed);
    return reversed;
  }

  @Test
  void methodIsCalledDirectly() {
    List<Carried<Event>> events =
        Stream.of(0, 60, 121).map(at -> Carried.of(new Event(Instant.ofEpochSecond(at)))).toList();
    List<Carried<Session>> out = new ArrayList<>();

    Visits.sessionize(events.iterator(), Duration.ofMinutes(1), out::add);

    assertThat(out)
        .containsExactly(
            events.get(0).with(new Session(1L)),
            events.get(1).with(new Session(1L)),
            events.get(2).with(new Session(2L)))
        .doesNotHaveDuplicates();
  }

  @Test
  void kernelRepeatsColumnsOfAnyType() {
    int rows = 40;
    try (BufferAllocator allocator = new RootAllocator();
        IntVector count = ints("rows", rows, allocator);
        VectorSchemaRoot made = CarriedKernelsTestArrow.nested(count, allocator);
        UInt2Vector unsigned =
            new UInt2Vector(Field.notNullable("u", new ArrowType.Int(16, false)), allocator)) {
      IntStream.range(0, rows).forEach(i -> unsigned.setSafe(i, 'A' + i));
      unsigned.setValueCount(rows);
      List<FieldVector> vectors = new ArrayList<>(made.getFieldVectors());
      vectors.addAll(List.of(unsigned, new NullVector("u", rows)));
      VectorSchemaRoot table = new VectorSchemaRoot(vectors);
      List<String> lines = lines(table);
      List<String> copied = new ArrayList<>();
      for (String line : lines) {
        IntStream.range(0, line.charAt(0) - '0').forEach(i -> copied.add(line + "\t" + i));
      }
      Collections.reverse(lines);

      try (VectorSchemaRoot copies = CarriedKernelsTestArrow.copies(table, allocator);
          VectorSchemaRoot backwards = CarriedKernelsTestArrow.backwards(table, allocator)) {
        assertThat(lines(copies)).isEqualTo(copied);
        assertThat(lines(backwards)).isEqualTo(lines);
        assertThat(backwards.getSchema()).isEqualTo(table.getSchema());
        assertThatThrownBy(() -> CarriedKernelsTestArrow.copies(copies, allocator))
            .hasMessageContaining("adds a column copy");
      }
    }
  }

  private static IntVector ints(String name, int value, BufferAllocator allocator) {
    IntVector vector = new IntVector(name, allocator);
    vector.setSafe(0, value);
    vector.setValueCount(1);
    return vector;
  }

  private static List<String> lines(VectorSchemaRoot table) {
    return new ArrayList<>(table.contentToTSVString().lines().skip(1).toList());
  }
}
