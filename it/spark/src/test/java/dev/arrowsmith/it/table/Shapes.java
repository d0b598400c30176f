package dev.arrowsmith.it.table;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.Out;
import dev.arrowsmith.it.table.Probes.N;
import dev.arrowsmith.it.table.Probes.Text;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.BatchSink;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Functions for the tests of query shapes and of output types. */
final class Shapes {
  private Shapes() {}

  @ArrowUdtf
  static Stream<N> rowsBelow(long n) {
    return LongStream.range(0, n).mapToObj(N::new);
  }

  @ArrowUdtf
  static List<N> plusConstant(@InputTable N row, long more) {
    return List.of(new N(row.n() + more));
  }

  @ArrowUdtf
  static List<N> epochSecond(@InputTable N row, Instant time) {
    return List.of(new N(time.getEpochSecond()));
  }

  @ArrowUdtf(name = "width_of")
  static List<N> widthOfFloat(float value) {
    return List.of(new N(Float.SIZE));
  }

  @ArrowUdtf(name = "width_of")
  static List<Text> widthOfDouble(double value) {
    return List.of(new Text("double " + value));
  }

  @ArrowUdtf
  static List<Text> doubleKey(@Key double key, @InputTable Iterator<N> rows) {
    return List.of(new Text(key + " from " + rows.next().n()));
  }

  /** Gives each row the length of its batch. */
  @ArrowUdf
  static void rowsInBatch(BigIntVector in, @Out BigIntVector out) {
    IntStream.range(0, in.getValueCount()).forEach(row -> out.set(row, in.getValueCount()));
  }

  @ArrowUdtf
  static List<Text> joinedWords(String... words) {
    return List.of(new Text(String.join("+", words)));
  }

  /** Hands back its table's fields, the first of them under another name. */
  @ArrowUdtf
  static final class RenamesFirst {
    static Analysis analyze(Schema table) {
      return Analysis.of(renamed(table));
    }

    private static Schema renamed(Schema table) {
      List<Field> fields = new ArrayList<>(table.getFields());
      fields.set(0, new Field("first", fields.get(0).getFieldType(), fields.get(0).getChildren()));
      return new Schema(fields);
    }

    void eval(@InputTable VectorSchemaRoot table, BatchSink out) {
      VectorSchemaRoot batch = out.batch();
      for (int i = 0; i < table.getFieldVectors().size(); i++) {
        for (int row = 0; row < table.getRowCount(); row++) {
          batch.getVector(i).copyFromSafe(row, row, table.getVector(i));
        }
      }
      out.emit(table.getRowCount());
    }
  }

  /** Emits a NULL at one of three places that allow none, or at none of them. */
  @ArrowUdtf
  static final class NullAt {
    private static final ArrowType LONG = new ArrowType.Int(64, true);

    static Analysis analyze() {
      return Analysis.of(
          new Schema(
              List.of(
                  Field.notNullable("top", LONG),
                  new Field(
                      "s",
                      FieldType.nullable(ArrowType.Struct.INSTANCE),
                      List.of(Field.notNullable("f", LONG))),
                  new Field(
                      "a",
                      FieldType.nullable(ArrowType.List.INSTANCE),
                      List.of(Field.notNullable("element", LONG))))));
    }

    void eval(long place, Consumer<Object[]> out) {
      Object[] values = {1L, 2L, 3L, null};
      values[(int) place] = null;
      out.accept(new Object[] {values[0], new Object[] {values[1]}, Arrays.asList(0L, values[2])});
      out.accept(new Object[] {4L, null, null});
    }
  }

  @ArrowUdtf
  static final class PartitionsNothing {
    static Analysis analyze() {
      return Analysis.of("n bigint").partitionBy("n");
    }

    void eval(long n, Consumer<Object[]> out) {}
  }
}
