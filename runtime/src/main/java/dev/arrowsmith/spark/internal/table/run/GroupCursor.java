package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering$;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/** Calls a function on the groups of one table, or on the matching groups of two. */
final class GroupCursor extends TableCursor {
  private final @Nullable Parameter keyParameter;
  private final Form form;
  // Whether the generated entry reads each row itself.
  private final boolean readsRows;
  private final GroupedRows[] tables;
  private final UnsafeProjection[] keyRows;
  private final @Nullable BaseOrdering keyOrder;
  private final Object[] inputs;
  private TableReader[] readers = {};
  private @Nullable InternalRow row;

  GroupCursor(PartitionScope partition) {
    super(partition);
    List<TableTask.Input> sides = task.inputs();
    this.keyParameter = task.call().signature().key();
    this.form = task.call().signature().tables().get(0).form();
    this.readsRows = form == Form.ROW && !task.call().signature().has(Feature.TAKES_CARRIED);
    this.tables = new GroupedRows[sides.size()];
    Arrays.setAll(tables, i -> new GroupedRows(partition.inputs.get(i), sides.get(i).keys()));
    this.keyRows =
        sides.stream()
            .filter(side -> sides.size() > 1 || keyParameter != null)
            .map(side -> UnsafeProjection.create(Scala.<Expression>seq(side.keys())))
            .toArray(UnsafeProjection[]::new);
    this.keyOrder =
        sides.size() == 1
            ? null
            : RowOrdering$.MODULE$.createNaturalAscendingOrdering(
                Scala.seq(sides.get(0).keys().stream().map(BoundReference::dataType).toList()));
    this.inputs = new Object[sides.size()];
  }

  @Override
  boolean nextGroup() {
    InternalRow left = tables[0].peekGroup();
    InternalRow right = keyOrder == null ? null : tables[1].peekGroup();
    if (left == null && right == null) {
      return false;
    }
    int order =
        left == null
            ? 1
            : right == null
                ? -1
                : requireNonNull(keyOrder).compare(keyRows[0].apply(left), keyRows[1].apply(right));
    if (order <= 0) {
      tables[0].enterGroup();
    }
    if (order >= 0) {
      tables[1].enterGroup();
    }
    OpenTable open = open();
    if (readers.length == 0) {
      readers = new TableReader[tables.length];
      Arrays.setAll(readers, i -> new TableReader(task, i, tables[i], open));
    }
    open.metrics.groups().add(1);
    open.run.beginGroup(
        keyParameter == null
            ? null
            : key(keyParameter, order <= 0 ? keyRows[0].apply(left) : keyRows[1].apply(right)));
    callIsDue = true;
    return true;
  }

  private @Nullable Object key(Parameter parameter, InternalRow keys) {
    Expression key = requireNonNull(task.key());
    Object stored = key.eval(keys);
    if (stored == null && !parameter.isNullable()) {
      throw open()
          .site
          .misuse(
              "met a group whose key is NULL. Mark its @Key "
                  + parameter.javaName()
                  + " @Nullable, or filter those rows out");
    }
    try {
      return stored == null ? null : open().entry.readKey(stored, key.dataType());
    } catch (RuntimeException cause) {
      throw open().site.failure(cause);
    }
  }

  @Override
  boolean nextCall() {
    if (readsRows) {
      InternalRow next = tables[0].next();
      if (row != next) {
        row = next;
      }
      return next != null;
    } else if (!form.isPerGroup()) {
      Object next = form == Form.ROW ? readers[0].nextRecord() : readers[0].nextBatch();
      if (next != null) {
        inputs[0] = next;
      }
      return next != null;
    } else if (!super.nextCall()) {
      return false;
    }
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = readers[i].group();
    }
    return true;
  }

  @Override
  public @Nullable Object invoke() throws Throwable {
    return readsRows ? open().entry.evalRow(requireNonNull(row)) : open().kernel.eval(inputs);
  }

  @Override
  void endGroup() {
    for (TableReader reader : readers) {
      reader.endGroup();
    }
    // One whole group must be free to go before the next is gathered.
    Arrays.fill(inputs, null);
    super.endGroup();
  }
}
