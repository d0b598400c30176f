package dev.arrowsmith.it.aggregate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.it.support.Results;
import dev.arrowsmith.it.support.TestSpark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Aggregates and table functions take very wide rows, and a query may have very many calls. */
class WideQueriesTest {
  private static final int CALLS = 500;

  private final SparkSession spark = TestSpark.session();

  record Ten(long a, long b, long c, long d, long e, long f, long g, long h, long i, String j) {}

  record Hundred(Ten a, Ten b, Ten c, Ten d, Ten e, Ten f, Ten g, Ten h, Ten i, Ten j) {}

  record Thousand(
      Hundred a,
      Hundred b,
      Hundred c,
      Hundred d,
      Hundred e,
      Hundred f,
      Hundred g,
      Hundred h,
      Hundred i,
      Hundred j) {}

  record Holder(Thousand wide) {}

  @ArrowUdaf
  static final class KeptThousand {
    @Nullable Thousand kept;

    void add(Thousand value) {
      kept = value;
    }

    void merge(KeptThousand other) {
      kept = kept == null ? other.kept : kept;
    }

    @Nullable Thousand result() {
      return kept;
    }
  }

  @ArrowUdaf
  static @Nullable Thousand firstThousand(List<Thousand> values) {
    return values.isEmpty() ? null : values.get(0);
  }

  @ArrowUdtf
  static List<Holder> sameThousands(@InputTable List<Holder> rows) {
    return rows;
  }

  @Test
  void structOfAThousandLeavesComesBackAsItWas() {
    StructType type = structOf(structOf(tenLeaves()));
    Row value = valueOf(type, new AtomicLong());
    spark
        .createDataFrame(List.of(RowFactory.create(value)), new StructType().add("wide", type))
        .createOrReplaceTempView("t");
    String query =
        """
        SELECT kept_thousand(wide), first_thousand(wide)
        FROM same_batches(TABLE(FROM same_thousands(TABLE(t) WITH SINGLE PARTITION)))
        """;
    assertThat(Results.rows(spark.sql(query)))
        .containsExactly(Results.plain(RowFactory.create(value, value)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"checked_total(1, %s) DIV 500", "bigint(size(smallest(id, %s)))"})
  void fiveHundredAggregatesGiveTheirOwnResults(String call) {
    String calls = IntStream.range(0, CALLS).mapToObj(call::formatted).collect(joining(", "));
    assertThat(Results.rows(spark.sql("SELECT " + calls + " FROM range(0, 500, 1, 2)")))
        .containsExactly(LongStream.range(0, CALLS).boxed().toList());
  }

  private static StructType tenLeaves() {
    StructField[] fields = structOf(DataTypes.LongType).fields();
    return new StructType(Arrays.copyOf(fields, 9)).add("j", DataTypes.StringType);
  }

  private static StructType structOf(DataType member) {
    return new StructType(
        Stream.of("abcdefghij".split(""))
            .map(name -> DataTypes.createStructField(name, member, true))
            .toArray(StructField[]::new));
  }

  private static Row valueOf(StructType type, AtomicLong leaves) {
    List<Object> values = new ArrayList<>();
    for (StructField field : type.fields()) {
      if (field.dataType() instanceof StructType struct) {
        values.add(valueOf(struct, leaves));
      } else {
        long leaf = leaves.incrementAndGet();
        values.add(field.dataType() instanceof StringType ? "leaf " + leaf : (Object) leaf);
      }
    }
    return RowFactory.create(values.toArray());
  }
}
