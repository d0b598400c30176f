package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.it.support.TestSpark;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user-defined type stands for its underlying one, and an ML vector for an array too. */
class UserTypesTest {
  private static final Vector DENSE = Vectors.dense(new double[] {1, 2});
  private static final Vector SPARSE = Vectors.sparse(4, new int[] {1, 3}, new double[] {5, 7});

  /** Stored as a primitive. */
  @org.apache.spark.sql.types.SQLUserDefinedType(udt = MetresType.class)
  public record Metres(int value) {}

  public static final class MetresType extends UserDefinedType<Metres> {
    @Override
    public DataType sqlType() {
      return DataTypes.IntegerType;
    }

    @Override
    public Object serialize(Metres metres) {
      return metres.value();
    }

    @Override
    public Metres deserialize(Object stored) {
      return new Metres((int) stored);
    }

    @Override
    public Class<Metres> userClass() {
      return Metres.class;
    }
  }

  record Stored(double[] values, byte type) {}

  record Sample(long length, double[] features) {}

  @ArrowUdf
  static String featuresText(double[] features) {
    return Arrays.toString(features);
  }

  @ArrowUdf
  static String nestedFeatures(Map<String, List<float[]>> all, Stored stored, long... lengths) {
    return Arrays.toString(all.get("k").get(0)) + stored.type() + Arrays.toString(lengths);
  }

  @ArrowUdaf
  static double featureTotal(double[][] all) {
    return Stream.of(all).flatMapToDouble(Arrays::stream).sum();
  }

  @ArrowUdtf
  static Stream<Sample> samplesOf(@InputTable Sample row) {
    return Stream.of(row);
  }

  /** A session whose view {@code t} has the types, in Parquet. */
  static SparkSession session(String mode) {
    SparkSession spark = TestSpark.session(TestSpark.MODE, mode.replace("interpreted", "auto"));
    spark.read().parquet(Data.FILE).createOrReplaceTempView("t");
    return mode.equals("interpreted") ? TestSpark.interpreted(spark) : spark;
  }

  private static final class Data {
    static final String FILE =
        TestSpark.write(
            TestSpark.session()
                .createDataFrame(
                    List.of(
                        sample(DENSE, 1), sample(SPARSE, 2), RowFactory.create(null, null, null)),
                    new StructType()
                        .add("features", SQLDataTypes.VectorType())
                        .add("old", new org.apache.spark.mllib.linalg.VectorUDT())
                        .add("length", new MetresType())),
            "parquet");

    private static Row sample(Vector vector, int length) {
      return RowFactory.create(
          vector, org.apache.spark.mllib.linalg.Vectors.fromML(vector), new Metres(length));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "kernel", "interpreted"})
  void scalarFunctionsTakeThemAtAnyDepth(String mode) {
    Dataset<Row> result =
        session(mode)
            .sql(
                "SELECT features_text(features), features_text(old), nested_features(map('k', array(features)), old, length, 9), hour_later(length), element_or(features, 1, 0) FROM t");
    String dense = Arrays.toString(DENSE.toArray());
    String sparse = Arrays.toString(SPARSE.toArray());
    assertThat(rows(result))
        .containsExactly(
            row(dense, dense, dense + "1[1, 9]", 2L, 2.0),
            row(sparse, sparse, sparse + "0[2, 9]", 3L, 5.0),
            row(null, null, null, null, null));
    assertThat(TestSpark.plan(result).contains("ArrowKernel")).isEqualTo(mode.equals("kernel"));
  }

  @Test
  void aTypeVariableKeepsThem() {
    Dataset<Row> result =
        session("auto")
            .sql(
                "SELECT arg_max(features, length), arg_max(distinct_of(array(old, old))[0], length), arg_max(element_or(array(length), 0, NULL), length) FROM t");
    assertThat(result.head()).isEqualTo(Data.sample(SPARSE, 2));
  }

  @Test
  void soDoAggregatesAndTables() {
    assertThat(
            rows(
                session("auto")
                    .sql(
                        "SELECT sum(length), feature_total(features), (SELECT feature_total(old) FROM t) FROM samples_of(TABLE(SELECT * FROM t WHERE length IS NOT NULL))")))
        .containsExactly(row(3L, 15.0, 15.0));
  }
}
