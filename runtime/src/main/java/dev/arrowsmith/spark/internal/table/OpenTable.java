package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.TableKernel;
import dev.arrowsmith.runtime.spi.TableRun;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.spi.TableEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.util.AutoCloseables;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A call whose set-up has run for one partition. What it holds is closed by the task's end. */
final class OpenTable implements AutoCloseable {
  final TableCall call;
  final CallSite site;
  final TableEntry entry;
  final TableKernel kernel;
  final HeldRows held;
  final OutputRows output;
  final TableRun run;
  final TableMetrics metrics;
  private final TaskResources resources = TaskResources.current();
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private final Handle handle = resources.own(new Handle());

  /** One task may run thousands of partitions, and must not keep those that have ended. */
  private static final class Handle implements AutoCloseable {
    @Nullable OpenTable table;

    @Override
    public void close() {
      if (table != null) {
        table.close();
      }
    }
  }

  /** {@code columns} has the varying arguments, or each table's columns. */
  OpenTable(
      TableCall call,
      List<Expression> arguments,
      List<List<BoundReference>> columns,
      int carried,
      @Nullable BasePredicate condition,
      TableMetrics metrics) {
    this.call = call;
    this.metrics = metrics;
    this.site = call.newSite();
    this.entry = call.definition().newEntry();
    entry.readFrom(
        columns.stream()
            .map(some -> some.stream().mapToInt(BoundReference::ordinal).toArray())
            .toArray(int[][]::new),
        columns.stream()
            .map(some -> some.stream().map(BoundReference::dataType).toArray())
            .toArray(Object[][]::new));
    this.kernel = entry.newKernel(site, constants(entry, site, arguments));
    this.held = new HeldRows(carried, call.schema(), metrics.spilled());
    this.output = new OutputRows(entry, call, held, condition, metrics.batches());
    this.run =
        new TableRun(call.signature(), kernel, site, call.schema(), output, resources::allocator);
    handle.table = this;
  }

  private static @Nullable Object[] constants(
      TableEntry entry, CallSite site, List<Expression> arguments) {
    try {
      return Constants.read(entry, arguments);
    } catch (RuntimeException badConstant) {
      throw site.failure(badConstant);
    }
  }

  <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  BatchBuilder newBatchBuilder(
      ValueType type, List<BoundReference> columns, Settings.BatchLimits limits) {
    return own(new BatchBuilder(type, columns, limits, resources.allocator(), metrics.batches()));
  }

  @Override
  public void close() {
    handle.table = null;
    List<AutoCloseable> all = new ArrayList<>(List.of(run, held));
    all.addAll(owned);
    try {
      AutoCloseables.close(all);
    } catch (Exception failure) {
      throw Scala.raise(failure);
    }
  }
}
