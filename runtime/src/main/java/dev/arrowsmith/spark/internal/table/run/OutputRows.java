package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.internal.table.PlainValues;
import dev.arrowsmith.runtime.internal.table.RowDestination;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.spark.internal.arrow.ArrowGetter;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.table.TableCall;
import dev.arrowsmith.spark.spi.RowWriter;
import dev.arrowsmith.spark.spi.TableEntry;
import dev.arrowsmith.spark.spi.ToSpark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Joins what a function emits to the input rows that it came from, and holds it to be read. */
final class OutputRows implements RowDestination {
  private final TableEntry entry;
  private final TableCall call;
  private final CallSite site;
  private final HeldOutput held;
  private final RowWriter out;
  private final @Nullable BasePredicate condition;
  private final SQLMetric batches;
  private final ArrowGetter[] getters;
  private final NullCheck[] nullChecks;
  // A function that pushes its output may not return to Spark for a long time.
  private final TaskContext task = TaskContext.get();
  private final UnsafeRow blank;
  // For each input row of the call: its carried columns, and whether it has had any output.
  private UnsafeRow[] templates;
  private boolean[] matched = new boolean[1];

  OutputRows(
      TableEntry entry,
      TableCall call,
      CallSite site,
      HeldOutput held,
      int carried,
      @Nullable BasePredicate condition,
      SQLMetric batches) {
    this.entry = entry;
    this.call = call;
    this.site = site;
    this.nullChecks = NullCheck.of(call, carried);
    this.held = held;
    this.out = held.writer;
    this.condition = condition;
    this.batches = batches;
    this.getters =
        call.schema().members().stream()
            .map(m -> ArrowGetter.of(m.type(), call.details().limits()))
            .toArray(ArrowGetter[]::new);
    int bytes = UnsafeRow.calculateBitSetWidthInBytes(getters.length) + getters.length * Long.BYTES;
    this.blank = UnsafeRow.createFromByteArray(bytes, getters.length);
    this.templates = new UnsafeRow[] {blank};
  }

  void forgetInputRows() {
    Arrays.fill(templates, blank);
  }

  /** Makes the template of an input row from its {@code carried} columns. */
  static UnsafeProjection templates(List<Expression> carried, ValueType schema) {
    List<Expression> fields = new ArrayList<>(carried);
    schema.members().forEach(column -> fields.add(new Literal(0L, DataTypes.LongType)));
    return UnsafeProjection.create(Scala.seq(fields));
  }

  @SuppressWarnings("ReferenceEquality") // Storing the same reference again costs a write barrier.
  void setInputRow(int index, UnsafeRow template) {
    if (index == templates.length) {
      templates = Arrays.copyOf(templates, 2 * index);
      matched = Arrays.copyOf(matched, 2 * index);
    }
    if (templates[index] != template) {
      templates[index] = template;
    }
    matched[index] = false;
  }

  /** Adds a row of NULLs for each of the first input rows that has had no output. */
  void addUnmatched(int inputRows) {
    for (int i = 0; i < inputRows; i++) {
      if (!matched[i]) {
        out.begin(templates[i]);
        for (int column = 0; column < getters.length; column++) {
          out.addNull();
        }
        held.finishRow();
      }
    }
  }

  @Override
  public void addRecord(Object record) {
    task.killTaskIfInterrupted();
    out.begin(templates[0]);
    try {
      entry.writeRecord(out, record, call.details().limits());
    } catch (ValueException refused) {
      throw PlainValues.inColumn(out.nextColumn(), refused);
    } catch (RuntimeException accessorFailed) {
      throw site.failure(accessorFailed);
    }
    finishRow(0);
  }

  @Override
  public void addValues(@Nullable Object[] values) {
    task.killTaskIfInterrupted();
    out.begin(templates[0]);
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof String text) {
        out.add(text);
      } else {
        addStored(stored(values[i], call.schema().member(i)));
      }
    }
    finishRow(0);
  }

  @Override
  public void addBatch(VectorReader[] columns, int rows, int @Nullable [] inputRows) {
    task.killTaskIfInterrupted();
    batches.add(1);
    ValueType.Kind[] kinds =
        call.schema().members().stream().map(m -> m.type().kind()).toArray(ValueType.Kind[]::new);
    try {
      for (int row = 0; row < rows; row++) {
        int input = inputRows == null ? 0 : inputRows[row];
        out.begin(templates[input]);
        for (int i = 0; i < columns.length; i++) {
          addCell(columns[i], row, kinds[i], getters[i]);
        }
        finishRow(input);
      }
    } catch (ValueException refused) {
      throw PlainValues.inColumn(out.nextColumn(), refused);
    }
  }

  private void addCell(VectorReader in, int row, ValueType.Kind kind, ArrowGetter getter) {
    if (in.isNull(row)) {
      out.addNull();
      return;
    }
    switch (kind) {
      case BOOLEAN -> out.add(in.getBoolean(row));
      case TINYINT -> out.add(in.getByte(row));
      case SMALLINT -> out.add(in.getShort(row));
      case INT, FLOAT, DATE, YEAR_MONTH_INTERVAL -> out.add(in.getInt(row));
      case BIGINT, DOUBLE, TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> out.add(in.getLong(row));
      case STRING, LARGE_STRING, BINARY, LARGE_BINARY -> out.add(in.getBinary(row));
      case DECIMAL, ARRAY, MAP, STRUCT -> addStored(getter.getPresent(in, row));
    }
  }

  private void addStored(@Nullable Object value) {
    if (value == null) {
      out.addNull();
    } else {
      out.addStored(value);
    }
  }

  private void finishRow(int input) {
    for (NullCheck column : nullChecks) {
      column.checkField(held.unfinished(), site);
    }
    if (condition == null || condition.eval(held.unfinished())) {
      matched[input] = true;
      held.finishRow();
    }
  }

  /** Spark's form of one of {@link PlainValues}. */
  private static @Nullable Object stored(@Nullable Object value, ValueType type) {
    if (value instanceof Object[] parts) {
      return switch (type.kind()) {
        case ARRAY -> ToSpark.array(elements(parts, type.member(0)));
        case MAP ->
            ToSpark.map(
                elements((Object[]) parts[0], type.member(0)),
                elements((Object[]) parts[1], type.member(1)));
        default ->
            ToSpark.struct(
                IntStream.range(0, parts.length)
                    .mapToObj(i -> stored(parts[i], type.member(i)))
                    .toArray());
      };
    } else if (value instanceof BigDecimal decimal) {
      return ToSpark.decimal(decimal, type.precision());
    }
    return value instanceof String text ? ToSpark.value(text) : value;
  }

  private static Object[] elements(Object[] values, ValueType type) {
    return Stream.of(values).map(value -> stored(value, type)).toArray();
  }
}
