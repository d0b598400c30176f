package dev.arrowsmith.it.scalar;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlName;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Utf8View;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/**
 * A function for every row of the type table. Those that return their argument test both
 * directions; those that print it catch an error that the two directions share.
 */
final class EveryType {
  enum Color {
    RED,
    GRÜN
  }

  record Point(int x, @Nullable Double y, @SqlName("Label Text") String label) {}

  record Pair<A, B>(A first, B second) {}

  record Leaves(
      boolean flag,
      Byte tiny,
      short small,
      Long big,
      float ratio,
      Color color,
      @SqlType("decimal(7,2)") BigDecimal price,
      @SqlType("decimal(38,10)") BigDecimal wide,
      LocalDate day,
      Instant time,
      LocalDateTime wallTime,
      Duration span,
      Period age) {}

  record Deep(
      List<Map<String, List<Point>>> maps, Pair<Point, List<Long>> pair, List<Leaves> leaves) {}

  static final String ALL =
      "a boolean, b tinyint, c smallint, d int, e bigint, f float, g double, h string, i binary,"
          + " j decimal(38,10), k date, l timestamp, m timestamp_ntz, n interval day to second, o interval year to month,"
          + " p array<struct<x:int,s:array<string>>>, q map<string,array<int>>";

  record Item(Integer x, List<String> s) {}

  record All(
      Boolean a,
      Byte b,
      Short c,
      Integer d,
      Long e,
      Float f,
      Double g,
      String h,
      byte[] i,
      @SqlType("decimal(38,10)") BigDecimal j,
      LocalDate k,
      Instant l,
      LocalDateTime m,
      Duration n,
      Period o,
      List<Item> p,
      Map<String, List<Integer>> q) {}

  private EveryType() {}

  @ArrowUdf
  static boolean sameBoolean(boolean value) {
    return value;
  }

  @ArrowUdf
  static boolean[] sameBooleans(boolean[] value) {
    return value;
  }

  @ArrowUdf
  static byte sameByte(byte value) {
    return value;
  }

  @ArrowUdf
  static List<Byte> sameBytes(List<Byte> value) {
    return value;
  }

  @ArrowUdf
  static short sameShort(short value) {
    return value;
  }

  @ArrowUdf
  static short[] sameShorts(short[] value) {
    return value;
  }

  @ArrowUdf
  static int sameInt(int value) {
    return value;
  }

  @ArrowUdf
  static int[] sameInts(int[] value) {
    return value;
  }

  @ArrowUdf
  static long sameLong(long value) {
    return value;
  }

  @ArrowUdf
  static long[] sameLongs(long[] value) {
    return value;
  }

  @ArrowUdf
  static float sameFloat(float value) {
    return value;
  }

  @ArrowUdf
  static float[] sameFloats(float[] value) {
    return value;
  }

  @ArrowUdf
  static double sameDouble(double value) {
    return value;
  }

  @ArrowUdf
  static double[] sameDoubles(double[] value) {
    return value;
  }

  @ArrowUdf
  static Long sameBoxedLong(@Nullable Long value) {
    return value;
  }

  @ArrowUdf
  static Boolean sameBoxedBoolean(@Nullable Boolean value) {
    return value;
  }

  @ArrowUdf
  static String sameString(String value) {
    return value;
  }

  @ArrowUdf
  static Color sameColor(Color value) {
    return value;
  }

  @ArrowUdf
  static byte[] sameBinary(byte[] value) {
    return value;
  }

  @ArrowUdf
  static LocalDate sameDate(@Nullable LocalDate value) {
    return value;
  }

  @ArrowUdf
  static Instant sameInstant(Instant value) {
    return value;
  }

  @ArrowUdf
  static LocalDateTime sameDateTime(LocalDateTime value) {
    return value;
  }

  @ArrowUdf
  static Duration sameDuration(Duration value) {
    return value;
  }

  @ArrowUdf
  static Period samePeriod(Period value) {
    return value;
  }

  @ArrowUdf
  static String[] sameStrings(String[] value) {
    return value;
  }

  @ArrowUdf
  static List<byte[]> sameBinaries(List<byte[]> value) {
    return value;
  }

  @ArrowUdf
  static double[][] sameMatrix(double[][] value) {
    return value;
  }

  @ArrowUdf
  static Map<Integer, Color> sameMap(Map<Integer, Color> value) {
    return value;
  }

  @ArrowUdf
  static Map<LocalDate, Instant> sameDayMap(Map<LocalDate, Instant> value) {
    return value;
  }

  @ArrowUdf
  static Point samePoint(@Nullable Point value) {
    return value;
  }

  @ArrowUdf
  static Leaves sameLeaves(Leaves value) {
    return value;
  }

  @ArrowUdf
  static Deep sameDeep(Deep value) {
    return value;
  }

  @ArrowUdf
  static All sameAll(All value) {
    return value;
  }

  @ArrowUdf
  @SqlType("decimal(38,10)")
  static BigDecimal sameDecimal(BigDecimal value) {
    return value;
  }

  @ArrowUdf
  static String shownLeaves(Leaves value) {
    return value.toString();
  }

  @ArrowUdf
  static String shownPoints(List<Point> value) {
    return value.toString();
  }

  @ArrowUdf
  static String shownView(Utf8View value) {
    return value.length() + " " + value.byteLength() + " " + new StringBuilder(value).reverse();
  }

  private static void copy(FieldVector in, FieldVector out) {
    for (int row = 0; row < out.getValueCount(); row++) {
      if (!in.isNull(row)) {
        in.makeTransferPair(out).copyValueSafe(row, row);
      }
    }
  }

  @ArrowUdf
  static void copied(BitVector in, @Out BitVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(TinyIntVector in, @Out TinyIntVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(SmallIntVector in, @Out SmallIntVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(IntVector in, @Out IntVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(BigIntVector in, @Out BigIntVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(Float4Vector in, @Out Float4Vector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(Float8Vector in, @Out Float8Vector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(VarCharVector in, @Out VarCharVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(VarBinaryVector in, @Out VarBinaryVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(DateDayVector in, @Out DateDayVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(TimeStampMicroTZVector in, @Out TimeStampMicroTZVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(TimeStampMicroVector in, @Out TimeStampMicroVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(DurationVector in, @Out DurationVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(IntervalYearVector in, @Out IntervalYearVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(
      @SqlType("decimal(38,10)") DecimalVector in,
      @Out @SqlType("decimal(38,10)") DecimalVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(
      @SqlType("array<string>") ListVector in, @Out @SqlType("array<string>") ListVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(
      @SqlType("map<int,string>") MapVector in, @Out @SqlType("map<int,string>") MapVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copied(@SqlType(ALL) StructVector in, @Out @SqlType(ALL) StructVector out) {
    copy(in, out);
  }

  @ArrowUdf
  static void copiedLarge(LargeVarCharVector in, @Out LargeVarCharVector out) {
    copy(in, out);
  }
}
