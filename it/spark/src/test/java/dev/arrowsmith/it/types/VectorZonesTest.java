package dev.arrowsmith.it.types;

import static dev.arrowsmith.it.support.Results.row;
import static dev.arrowsmith.it.support.Results.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.it.support.TestSpark;
import dev.arrowsmith.runtime.BatchSink;
import java.time.Instant;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** A timestamp vector carries the session's time zone. */
class VectorZonesTest {
  private static final String ZONE = "Asia/Kolkata";

  private static String zoneOf(FieldVector vector) {
    return ((TimeStampMicroTZVector) vector).getTimeZone();
  }

  @ArrowUdf
  static Instant atSecond(long second) {
    return Instant.ofEpochSecond(second);
  }

  @ArrowUdf
  static void vectorZones(
      TimeStampMicroTZVector at,
      @SqlType("array<timestamp>") ListVector ats,
      @Out VarCharVector out) {
    out.setSafe(0, (zoneOf(at) + zoneOf(ats.getDataVector())).getBytes(UTF_8));
  }

  @ArrowUdaf
  static String groupZone(TimeStampMicroTZVector at) {
    return zoneOf(at);
  }

  @ArrowUdtf
  static void batchZones(
      @InputTable(perTask = true) VectorSchemaRoot batch,
      @SqlType("zones string, at timestamp") BatchSink out) {
    VectorSchemaRoot lent = out.batch();
    String zones = zoneOf(batch.getVector(0)) + zoneOf(lent.getVector(1));
    ((VarCharVector) lent.getVector(0)).setSafe(0, zones.getBytes(UTF_8));
    out.emit(1);
  }

  @Test
  void inEveryKindOfFunction() {
    SparkSession spark =
        TestSpark.session("spark.sql.session.timeZone", ZONE, TestSpark.MODE, "kernel");
    spark.sql("SELECT timestamp_seconds(id) at, id FROM range(1)").createOrReplaceTempView("t");
    assertThat(
            rows(
                spark.sql(
                    "SELECT vector_zones(at_second(id), array(at)), (SELECT group_zone(at) FROM t), zones FROM t, (SELECT zones FROM batch_zones(TABLE(t)))")))
        .containsExactly(row(ZONE + ZONE, ZONE, ZONE + ZONE));
  }
}
