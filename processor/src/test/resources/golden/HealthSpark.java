package com.acme;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Kernel;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.spark.spi.FromSpark;
import dev.arrowsmith.spark.spi.Glue;
import dev.arrowsmith.spark.spi.ScalarEntry;
import dev.arrowsmith.spark.spi.ToSpark;
import dev.arrowsmith.spark.spi.UdfAdapter;
import java.lang.Double;
import java.lang.NoSuchMethodException;
import java.lang.Object;
import java.lang.Override;
import java.lang.String;
import java.lang.SuppressWarnings;
import java.lang.Throwable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.annotation.processing.Generated;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;

/**
 * The Spark functions of {@link Health}.
 */
@Generated("dev.arrowsmith.processor.FunctionProcessor")
@SuppressWarnings({
    "auxiliaryclass",
    "deprecation",
    "removal"
})
public final class HealthSpark {
  private HealthSpark() {
  }

  /**
   * Makes these functions callable by name in {@code spark}.
   */
  public static void register(SparkSession spark) {
    Glue.register(spark, HealthSpark.class, "META-INF/arrowsmith/com.acme.Health.properties");
  }

  /**
   * A call of {@link Health#bmi}. It needs no registration.
   */
  public static Column bmi(Column weightKg, Column heightM) {
    return Glue.scalar(List.of(BmiCall.class), weightKg, heightM);
  }

  /**
   * A call of {@link Health#inUnit}. It needs no registration.
   */
  public static Column inUnit(Column readings, Column unit) {
    return Glue.scalar(List.of(InUnitCall.class), readings, unit);
  }

  private static Health.Reading readReading(Object stored, String field) {
    return new Health.Reading(
        FromSpark.isNull(stored, 0) ? null : FromSpark.string(FromSpark.textAt(stored, 0)),
        FromSpark.doubleAt(stored, Values.present(FromSpark.isNull(stored, 1), 1, "Reading.value")));
  }

  private static List<Health.Reading> readReadingList(Object stored, String field) {
    int size = FromSpark.size(stored);
    List<Health.Reading> values = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      values.add(FromSpark.isNull(stored, i) ? null : readReading(FromSpark.structAt(stored, i, 2), field));
    }
    return values;
  }

  private static Object writeReading(Health.Reading value, ResultLimits limits) {
    if (value == null) {
      return null;
    }
    return ToSpark.struct(new Object[] {
        ToSpark.value(value.unitName()),
        value.value()});
  }

  private static Object writeReadingList(List<Health.Reading> values, ResultLimits limits) {
    if (values == null) {
      return null;
    }
    Object[] stored = new Object[values.size()];
    int count = 0;
    for (Health.Reading element : values) {
      stored[count++] = writeReading(element, limits);
    }
    return ToSpark.array(stored);
  }

  /**
   * The runtime's way to {@link Health#bmi}. Not for direct use.
   */
  public static final class BmiCall extends ScalarEntry {
    @Override
    public Signature signature() {
      return HealthArrow.BmiKernel.SIGNATURE;
    }

    @Override
    public Method method() throws NoSuchMethodException {
      return Health.class.getDeclaredMethod("bmi", double.class, double.class);
    }

    @Override
    protected Kernel newKernel(CallSite site, Object[] constants) {
      return new HealthArrow.BmiKernel(site);
    }

    public double call(double weightKg, double heightM) {
      try {
        double value = Health.bmi(weightKg, heightM);
        return value;
      } catch (Throwable cause) {
        throw failure(cause, weightKg, heightM);
      }
    }
  }

  /**
   * {@link Health#bmi} for {@code registerJavaFunction}.
   */
  public static final class Bmi extends UdfAdapter implements UDF2<Object, Object, Double> {
    private static final long serialVersionUID = 1L;

    public Bmi() {
      super(List.of(BmiCall.class));
    }

    @Override
    public Double call(Object argument1, Object argument2) {
      return (Double) invoke(argument1, argument2);
    }
  }

  /**
   * The runtime's way to {@link Health#inUnit}. Not for direct use.
   */
  public static final class InUnitCall extends ScalarEntry {
    private HealthArrow.InUnitKernel kernel;

    @Override
    public Signature signature() {
      return HealthArrow.InUnitKernel.SIGNATURE;
    }

    @Override
    public Method method() throws NoSuchMethodException {
      return Health.class.getDeclaredMethod("inUnit", List.class, Pattern.class);
    }

    @Override
    protected Kernel newKernel(CallSite site, Object[] constants) {
      kernel = new HealthArrow.InUnitKernel(site, FromSpark.string(constants[1]));
      return kernel;
    }

    public Object call(Object readings) {
      try {
        List<Health.Reading> value = Health.inUnit(readReadingList(readings, "readings"),
            kernel.unitConstant);
        return writeReadingList(value, limits());
      } catch (Throwable cause) {
        throw failure(cause, readings);
      }
    }
  }

  /**
   * {@link Health#inUnit} for {@code registerJavaFunction}.
   */
  public static final class InUnit extends UdfAdapter implements UDF2<Object, Object, Object> {
    private static final long serialVersionUID = 1L;

    public InUnit() {
      super(List.of(InUnitCall.class));
    }

    @Override
    public Object call(Object argument1, Object argument2) {
      return invoke(argument1, argument2);
    }
  }
}
