package dev.arrowsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import java.time.LocalTime;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

/** Standalone kernels on vectors of any Arrow type, and on Arrow's forms of TIME and VARIANT. */
class UntypedKernelsTest {
  @ArrowUdf
  static void maskedBy(@Out FieldVector out, FieldVector values, FieldVector mask) {
    for (int row = 0; row < out.getValueCount(); row++) {
      if (!values.isNull(row) && mask.isNull(row)) {
        out.copyFromSafe(row, row, values);
      }
    }
  }

  @ArrowUdaf
  static int nullsIn(FieldVector values) {
    return values.getNullCount();
  }

  @ArrowUdf
  static LocalTime noonOr(LocalTime time) {
    return time.isBefore(LocalTime.NOON) ? LocalTime.NOON : time;
  }

  @Test
  void theResultHasTheFieldOfTheFirstArgumentEvenIfSqlHasNoSuchType() {
    FieldType unsigned =
        new FieldType(true, new ArrowType.Int(32, false), null, Map.of("unit", "m"));
    try (BufferAllocator allocator = new RootAllocator();
        UInt4Vector values = new UInt4Vector("values", unsigned, allocator);
        NullVector nulls = new NullVector("nulls", 2)) {
      values.setSafe(1, 7);
      values.setValueCount(2);
      try (FieldVector kept = UntypedKernelsTestArrow.maskedBy(values, nulls, allocator);
          FieldVector none = UntypedKernelsTestArrow.maskedBy(nulls, values, allocator)) {
        assertThat(kept.getField().getFieldType()).isEqualTo(unsigned);
        assertThat(kept).hasToString("[null, 7]");
        assertThat(none).isInstanceOf(NullVector.class);
        assertThat(none.getValueCount()).isEqualTo(2);
      }
      assertThat(UntypedKernelsTestArrow.nullsIn(values)).isEqualTo(1);
    }
  }

  @Test
  void timesAreNanoseconds() {
    try (BufferAllocator allocator = new RootAllocator();
        TimeNanoVector times = new TimeNanoVector("times", allocator)) {
      times.setSafe(0, 1);
      times.setValueCount(1);
      try (TimeNanoVector result = UntypedKernelsTestArrow.noonOr(times, allocator)) {
        assertThat(result.get(0)).isEqualTo(LocalTime.NOON.toNanoOfDay());
      }
    }
  }

  @Test
  void oneKernelsVariantsAreTheNextOnesArguments() {
    try (BufferAllocator allocator = new RootAllocator();
        VarCharVector json = new VarCharVector("json", allocator)) {
      json.setSafe(0, "{\"a\":[1,{}]}".getBytes(java.nio.charset.StandardCharsets.UTF_8));
      json.setValueCount(1);
      try (VectorSchemaRoot entries = DocumentsArrow.flattenJson(json, allocator);
          VectorSchemaRoot again =
              DocumentsArrow.flattenJson((StructVector) entries.getVector("value"), allocator)) {
        assertThat(entries.getVector("path")).hasToString("[$.a[0], $.a[1]]");
        assertThat(again.getVector("value")).hasToString(entries.getVector("value").toString());
      }
    }
  }
}
