package dev.arrowsmith.spark.internal.table.run;

import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.internal.table.ObjectRows;
import dev.arrowsmith.runtime.internal.table.ObjectRows.Cells;
import dev.arrowsmith.runtime.internal.table.RowDestination;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.spark.internal.arrow.ArrowGetter;
import dev.arrowsmith.spark.internal.function.NullCheck;
import dev.arrowsmith.spark.internal.table.TableCall;
import dev.arrowsmith.spark.spi.RowWriter;
import dev.arrowsmith.spark.spi.TableEntry;
import dev.arrowsmith.spark.spi.ToSpark;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Joins what a function emits to the input rows that it came from, and holds it to be read. */
final class OutputRows implements RowDestination {
  final HeldOutput held;
  private final TableEntry entry;
  private final TableCall call;
  private final CallSite site;
  private final RowWriter out;
  private final @Nullable BasePredicate condition;
  private final boolean outer;
  private final SQLMetric batches;
  private final ArrowGetter[] getters;
  private final ObjectRows objectRows;
  private final RowCells cells = new RowCells();
  private final NullCheck[] nullChecks;
  // A function that pushes its output may not return to Spark for a long time.
  private final TaskContext task = TaskContext.get();
  private final UnsafeRow blank;
  // For each input row of the call: its carried columns, and whether it has had any output.
  private UnsafeRow[] templates;
  private boolean[] matched = new boolean[1];
  private int inputCount;

  OutputRows(TableTask work, int firstPartition, TableEntry entry, CallSite site) {
    TableTask.Join join = work.join();
    this.entry = entry;
    this.call = work.call();
    this.site = site;
    this.nullChecks = NullCheck.of(call.output(), call.schema(), join.carried().size());
    this.held = new HeldOutput(join.carried().size(), call.schema(), work.metrics().spilled());
    this.out = held.writer;
    this.outer = join.outer();
    this.condition = join.condition() == null ? null : Predicate$.MODULE$.create(join.condition());
    if (condition != null) {
      condition.initialize(firstPartition);
    }
    this.batches = work.metrics().batches();
    this.objectRows = new ObjectRows(call.details().limits());
    boolean emitsBatches = call.signature().has(TableSignature.Feature.EMITS_BATCHES);
    this.getters =
        call.schema().members().stream()
            .map(m -> !emitsBatches ? null : ArrowGetter.of(m.type(), call.details().limits()))
            .toArray(ArrowGetter[]::new);
    int bytes = UnsafeRow.calculateBitSetWidthInBytes(getters.length) + getters.length * Long.BYTES;
    this.blank = UnsafeRow.createFromByteArray(bytes, getters.length);
    this.templates = new UnsafeRow[] {blank};
  }

  void forgetInputRows() {
    Arrays.fill(templates, blank);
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
    inputCount = index + 1;
  }

  /** In an outer join, adds a row of NULLs for each input row that has had no output. */
  void addUnmatched() {
    if (!outer) {
      return;
    }
    for (int i = 0; i < inputCount; i++) {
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
  public void carry(Object columns) {
    templates[0] = (UnsafeRow) columns;
  }

  @Override
  public void addRecord(Object record) {
    task.killTaskIfInterrupted();
    out.begin(templates[0]);
    try {
      entry.writeRecord(out, record, call.details().limits());
    } catch (ValueException refused) {
      throw refused.inColumn(out.nextColumn());
    } catch (RuntimeException accessorFailed) {
      throw site.failure(accessorFailed);
    }
    finishRow(0);
  }

  @Override
  public void addValues(@Nullable Object[] values) {
    task.killTaskIfInterrupted();
    out.begin(templates[0]);
    objectRows.store(values, call.schema(), cells);
    finishRow(0);
  }

  @Override
  public void addBatch(VectorReader[] columns, int rows, int @Nullable [] inputRows) {
    task.killTaskIfInterrupted();
    batches.add(1);
    try {
      for (int row = 0; row < rows; row++) {
        int input = inputRows == null ? 0 : inputRows[row];
        out.begin(templates[input]);
        for (int i = 0; i < columns.length; i++) {
          addCell(columns[i], row, getters[i]);
        }
        finishRow(input);
      }
    } catch (ValueException refused) {
      throw refused.inColumn(out.nextColumn());
    }
  }

  private void addCell(VectorReader in, int row, ArrowGetter getter) {
    if (in.isNull(row)) {
      out.addNull();
      return;
    }
    switch (in.kind.storage) {
      case BOOLEAN -> out.add(in.getBoolean(row));
      case BYTE -> out.add(in.getByte(row));
      case SHORT -> out.add(in.getShort(row));
      case INT, FLOAT -> out.add(in.getInt(row));
      case LONG, DOUBLE -> out.add(in.getLong(row));
      case TEXT, BINARY -> out.add(in.getBinary(row));
      case DECIMAL, VARIANT, ARRAY, MAP, STRUCT, ANY -> addStored(getter.getPresent(in, row));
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

  /** Turns the values of an {@code Object[]} row into Spark's stored values. */
  private interface StoredCells extends Cells {
    void put(int member, int position, @Nullable Object stored);

    @Override
    default void set(int member, int position, ValueType type, @Nullable Object value) {
      if (value instanceof BigDecimal decimal) {
        put(member, position, ToSpark.decimal(decimal, type.precision()));
      } else if (value instanceof Variant variant) {
        put(member, position, ToSpark.variant(variant));
      } else {
        put(member, position, value instanceof String text ? ToSpark.value(text) : value);
      }
    }

    @Override
    default void nest(int member, int position, ValueType type, int size, Consumer<Cells> fill) {
      if (type.kind() == Kind.STRUCT) {
        @Nullable Object[] fields = new Object[type.members().size()];
        fill.accept((StoredCells) (field, only, stored) -> fields[field] = stored);
        put(member, position, ToSpark.struct(fields));
      } else {
        @Nullable Object[][] parts = new Object[type.members().size()][size];
        fill.accept((StoredCells) (part, index, stored) -> parts[part][index] = stored);
        put(
            member,
            position,
            type.kind() == Kind.MAP ? ToSpark.map(parts[0], parts[1]) : ToSpark.array(parts[0]));
      }
    }
  }

  /** The columns of the row that is being written. They come in order, and text needs no copy. */
  private final class RowCells implements StoredCells {
    @Override
    public void put(int member, int position, @Nullable Object stored) {
      addStored(stored);
    }

    @Override
    public void set(int member, int position, ValueType type, @Nullable Object value) {
      if (value instanceof String text) {
        out.add(text);
      } else {
        StoredCells.super.set(member, position, type, value);
      }
    }
  }
}
