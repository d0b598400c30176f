package dev.arrowsmith.it.types;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Analysis;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Functions of every kind on variants. */
final class VariantSamples {
  private static final Comparator<Variant> BY_JSON =
      Comparator.comparing(value -> value.toJson(ZoneOffset.UTC));

  record Holder(Variant one, List<Variant> many, Map<String, Variant> named) {}

  record Document(@Nullable Variant v) {}

  private VariantSamples() {}

  @ArrowUdf
  static Holder sameHolder(Holder holder) {
    return holder;
  }

  @ArrowUdf
  static Variant fieldOr(Variant object, String key, @Const Variant fallback) {
    Variant field = object.getFieldByKey(key);
    return field == null ? fallback : field;
  }

  @ArrowUdf
  static void sameVariants(
      @SqlType("variant") StructVector in, @Out @SqlType("variant") StructVector out) {
    for (int row = 0; row < out.getValueCount(); row++) {
      out.copyFromSafe(row, row, in);
    }
  }

  @ArrowUdf
  static void hollowVariants(
      @SqlType("variant") StructVector in, @Out @SqlType("variant") StructVector out) {
    out.setIndexDefined(0);
  }

  /** Keeps its arguments, and stores them between tasks. */
  @ArrowUdaf
  static final class SortedVariants {
    List<Variant> all = new ArrayList<>();

    void add(Variant value) {
      all.add(value);
    }

    void merge(SortedVariants other) {
      all.addAll(other.all);
    }

    List<Variant> result() {
      return all.stream().sorted(BY_JSON).toList();
    }
  }

  @ArrowUdaf
  static Variant leastVariant(Variant[] all) {
    return Stream.of(all).min(BY_JSON).orElseThrow();
  }

  @ArrowUdtf
  @SqlType("v variant, vs array<variant>")
  static Stream<Object[]> variantCells(@InputTable List<Document> rows) {
    return rows.stream().map(row -> new Object[] {row.v(), new Variant[] {row.v()}});
  }

  @ArrowUdtf
  static final class AnalyzedBatches {
    static Analysis analyze(Schema batch) {
      return Analysis.of(batch);
    }

    Stream<VectorSchemaRoot> eval(@InputTable(perTask = true) VectorSchemaRoot batch) {
      return Stream.of(batch);
    }
  }
}
