package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.table.TableRun;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The generated way to one table function's methods. A subclass overrides what its function has.
 * The methods that call the function return what it returns, or null if it pushes its output.
 */
public abstract class TableKernel {
  private @Nullable TableRun run;

  protected TableKernel() {}

  /** Says whose output, key and allocator the function gets. */
  public final void joinRun(TableRun owner) {
    run = owner;
  }

  /** The run's way to {@link #newInstance}, which generated code overrides as protected. */
  public final @Nullable Object callConstructor() throws Throwable {
    return newInstance();
  }

  /** The same for {@link #terminate}. */
  public final @Nullable Object callTerminate() throws Throwable {
    return terminate();
  }

  /** Builds the instance that later calls go to, and returns it. */
  protected @Nullable Object newInstance() throws Throwable {
    return null;
  }

  /** Calls a function on batches or groups, with an input per parameter that is no constant. */
  public @Nullable Object eval(Object[] inputs) throws Throwable {
    throw new UnsupportedOperationException();
  }

  /** Calls a function on one row of its arguments, or of its table as a struct. */
  protected @Nullable Object evalRow(VectorReader[] columns, int row) throws Throwable {
    throw new UnsupportedOperationException();
  }

  protected @Nullable Object terminate() throws Throwable {
    return null;
  }

  /** The record for a row of the first or second table. */
  protected Object readRecord(int table, VectorReader in, int row) {
    throw new UnsupportedOperationException();
  }

  protected void writeRecord(VectorWriter out, int row, Object record, ResultLimits limits) {
    throw new UnsupportedOperationException();
  }

  /** The {@code Consumer} or {@code BatchSink} to push to. */
  protected final Object output() {
    return requireNonNull(run).output;
  }

  protected final @Nullable Object key() {
    return requireNonNull(run).key();
  }

  protected final BufferAllocator allocator() {
    return requireNonNull(run).allocator.get();
  }
}
