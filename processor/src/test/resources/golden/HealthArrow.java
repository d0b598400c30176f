package com.acme;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.PrimitiveKernel;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.RowKernel;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.Slots;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.Values;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import java.lang.AutoCloseable;
import java.lang.Long;
import java.lang.Object;
import java.lang.Override;
import java.lang.String;
import java.lang.SuppressWarnings;
import java.lang.Throwable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.annotation.processing.Generated;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.complex.ListVector;

/**
 * The Arrow kernels of {@link Health}.
 */
@Generated("dev.arrowsmith.processor.FunctionProcessor")
@SuppressWarnings({
    "auxiliaryclass",
    "deprecation",
    "removal"
})
public final class HealthArrow {
  private HealthArrow() {
  }

  /**
   * Runs {@link Health#bmi} on vectors of one length, which stay open. The caller closes the result.
   */
  public static Float8Vector bmi(Float8Vector weightKg, Float8Vector heightM,
      BufferAllocator allocator) {
    return (Float8Vector) new BmiKernel(CallSite.standalone(BmiKernel.SIGNATURE)).run(allocator,
        weightKg, heightM);
  }

  /**
   * Sets up {@link Health#inUnit}. The caller closes the kernel.
   */
  public static InUnitKernel inUnit(String unit) {
    return new InUnitKernel(CallSite.standalone(InUnitKernel.SIGNATURE), unit);
  }

  private static ValueType structType() {
    return ValueType.struct(
        ValueType.field("unit_name", "unitName", ValueType.STRING),
        ValueType.field("value", "value", ValueType.DOUBLE));
  }

  private static Health.Reading readReading(VectorReader in, int row, String field) {
    return new Health.Reading(
        in.child(0).isNull(row) ? null : in.child(0).getString(row),
        in.child(1).getDouble(Values.present(in.child(1).isNull(row), row, "Reading.value")));
  }

  private static List<Health.Reading> readReadingList(VectorReader in, int row, String field) {
    int start = in.start(row);
    int size = in.size(row);
    List<Health.Reading> values = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      values.add(in.child(0).isNull(start + i) ? null : readReading(in.child(0), start + i, field));
    }
    return values;
  }

  private static void writeReading(VectorWriter out, int row, Health.Reading value,
      ResultLimits limits) {
    if (value == null) {
      out.setNull(row);
      return;
    }
    Slots.set(out.child(0), row, value.unitName());
    out.child(1).setDouble(row, value.value());
  }

  private static void writeReadingList(VectorWriter out, int row, List<Health.Reading> values,
      ResultLimits limits) {
    if (values == null) {
      out.setNull(row);
      return;
    }
    int size = values.size();
    int start = out.startElements(row, size);
    int count = 0;
    for (Health.Reading element : values) {
      int at = start + Objects.checkIndex(count++, size);
      writeReading(out.child(0), at, element, limits);
    }
  }

  static final class BmiKernel extends PrimitiveKernel {
    static final Signature SIGNATURE = Signature.of(
        "bmi", "com.acme.Health.bmi", ValueType.DOUBLE,
        Parameter.of("weight_kg", "weightKg", ValueType.DOUBLE),
        Parameter.of("height_m", "heightM", ValueType.DOUBLE))
        .with(Signature.Trait.NEVER_RETURNS_NULL);

    BmiKernel(CallSite site) {
      super(SIGNATURE, site);
    }

    @Override
    protected int everyRow(Object[] arrays, int count) {
      double[] weightKg = (double[]) arrays[0];
      double[] heightM = (double[]) arrays[1];
      double[] result = (double[]) arrays[2];
      int row = 0;
      try {
        for (; row < count; row++) {
          result[row] = Health.bmi(weightKg[row], heightM[row]);
        }
        return DONE;
      } catch (Throwable cause) {
        return failedAt(row, cause);
      }
    }

    @Override
    protected int selectedRows(VectorReader[] arguments, VectorWriter result, long[] rows) {
      VectorReader weightKg = arguments[0];
      VectorReader heightM = arguments[1];
      int row = 0;
      try {
        for (int word = 0; word < rows.length; word++) {
          for (long bits = rows[word]; bits != 0; bits &= bits - 1) {
            row = (word << 6) + Long.numberOfTrailingZeros(bits);
            double value = Health.bmi(weightKg.getDouble(row), heightM.getDouble(row));
            result.setDouble(row, value);
          }
        }
        return DONE;
      } catch (Throwable cause) {
        return failedAt(row, cause);
      }
    }
  }

  /**
   * Runs {@link Health#inUnit} on one thread at a time.
   */
  public static final class InUnitKernel extends RowKernel implements AutoCloseable {
    static final Signature SIGNATURE = Signature.of(
        "in_unit", "com.acme.Health.inUnit", ValueType.array(structType()),
        Parameter.of("readings", "readings", ValueType.array(structType())),
        Parameter.of("unit", "unit", ValueType.STRING).constant())
        .with(Signature.Trait.SET_UP);

    final Pattern unitConstant;

    InUnitKernel(CallSite site, String unit) {
      super(SIGNATURE, site);
      this.unitConstant = site.build(() -> Pattern.compile(unit));
    }

    /**
     * Runs {@link Health#inUnit} on vectors of one length, which stay open. The caller closes the result.
     */
    public ListVector apply(ListVector readings, BufferAllocator allocator) {
      return (ListVector) run(allocator, readings);
    }

    @Override
    public void close() {
      site.close();
    }

    @Override
    protected int selectedRows(VectorReader[] arguments, VectorWriter result, long[] rows) {
      VectorReader readings = arguments[0];
      int row = 0;
      try {
        for (int word = 0; word < rows.length; word++) {
          for (long bits = rows[word]; bits != 0; bits &= bits - 1) {
            row = (word << 6) + Long.numberOfTrailingZeros(bits);
            List<Health.Reading> value = Health.inUnit(readReadingList(readings, row, "readings"),
                this.unitConstant);
            writeReadingList(result, row, value, site.limits());
            if (result.isFull()) {
              return row + 1;
            }
          }
        }
        return DONE;
      } catch (Throwable cause) {
        return failedAt(row, cause);
      }
    }
  }
}
