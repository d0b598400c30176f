package dev.arrowsmith.runtime.internal.table;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.Carried;
import dev.arrowsmith.runtime.internal.CloseStack;
import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.TableKernel;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * A table function at work: its instance, the results that it has yet to give, and its failures.
 * The methods that run the function return whether there are results to {@link #pull}.
 */
public final class TableRun implements AutoCloseable {
  // Pausing a stream costs more than a row, so once many rows have been read it pauses less
  // often.
  private static final int SINGLE_STEPS = 4096;
  private static final int LONG_STEP = 16;
  private static final Object[] NO_VALUES = {};

  public final Object output;
  public final Supplier<BufferAllocator> allocator;
  final CallSite site;
  final ValueType schema;
  final RowDestination destination;

  private final TableKernel kernel;
  private final boolean emitsArrays;
  private final boolean takesCarried;
  private final boolean emitsCarried;
  private final boolean instancePerGroup;
  private final boolean takesWholeGroups;
  private final Consumer<Object> rows = this::addRow;
  private final @Nullable CheckedSink batches;
  private final Consumer<Object> pulled;
  // Null while the function is being closed.
  private @Nullable Thread owner = Thread.currentThread();
  private @Nullable Object key;
  private Object group = new Object();
  private int batchRows;
  private long steps;
  private boolean hasInstance;
  private @Nullable Object instance;
  private @Nullable Results results;
  private @Nullable Throwable aborted;

  /** One call of the user's code. */
  @FunctionalInterface
  public interface Call {
    @Nullable Object invoke() throws Throwable;
  }

  /** The run closes {@code site}. */
  public TableRun(
      TableSignature signature,
      TableKernel kernel,
      CallSite site,
      ValueType schema,
      RowDestination destination,
      Supplier<BufferAllocator> allocator) {
    this.kernel = kernel;
    this.site = site;
    this.schema = schema;
    this.destination = destination;
    this.allocator = allocator;
    this.takesWholeGroups = signature.tables().stream().anyMatch(t -> t.form().holdsWholeGroup());
    // Without a table, a group is a single call, which only terminate could tell from the next.
    this.instancePerGroup =
        signature.has(signature.tables().isEmpty() ? Feature.TERMINATES : Feature.CLASS);
    this.emitsArrays = signature.has(Feature.EMITS_ARRAYS);
    this.takesCarried = signature.has(Feature.TAKES_CARRIED);
    this.emitsCarried = signature.carriesColumns();
    this.batches = signature.has(Feature.EMITS_BATCHES) ? new CheckedSink(this, signature) : null;
    this.output = batches == null ? rows : batches;
    this.pulled = batches == null ? rows : batches::addReturned;
    kernel.joinRun(this);
  }

  public @Nullable Object key() {
    return key;
  }

  /** Starts a group, with a new instance unless the last one is still open. */
  public void beginGroup(@Nullable Object groupKey) {
    if (key != groupKey) {
      key = groupKey;
    }
    if (takesCarried) {
      group = new Object();
    }
    if (!hasInstance) {
      try {
        instance = kernel.callConstructor();
      } catch (Throwable cause) {
        site.blame("<init>");
        throw site.failure(cause);
      }
      hasInstance = true;
    }
  }

  /** A row of the current group. Its {@code columns} are an object of its own, and never change. */
  public Carried<Object> carried(Object record, Object columns) {
    return new CarriedRow<>(record, columns, group);
  }

  /** Says which batch the function is about to see. It stays the caller's, even if returned. */
  public void setInput(int table, VectorSchemaRoot batch) {
    batchRows = takesWholeGroups ? 0 : batch.getRowCount();
    if (batches != null) {
      batches.setInput(table, batch);
    }
  }

  /** The bytes of the largest batch that the function has emitted since it was last given one. */
  public long largestBatch() {
    return batches == null ? 0 : batches.largestBatch();
  }

  public boolean call(Call call) {
    claimThread();
    try {
      Object returned = call.invoke();
      if (returned != null) {
        results = new Results(returned, pulled);
      }
    } catch (Throwable cause) {
      throw failure(cause);
    }
    raiseIfAborted();
    return results != null;
  }

  public boolean terminate() {
    // A group that NULL arguments kept from being begun has nothing to end.
    if (!hasInstance) {
      return false;
    }
    site.blame("terminate");
    return call(kernel::callTerminate);
  }

  /** Sends the next results to the destination. After the last, it closes their source. */
  public boolean pull() {
    claimThread();
    Results open = requireNonNull(results);
    try {
      if (!open.advance(batches == null && ++steps > SINGLE_STEPS ? LONG_STEP : 1)) {
        results = null;
        open.close();
      }
    } catch (Throwable cause) {
      throw failure(cause);
    }
    raiseIfAborted();
    return results != null;
  }

  /** Follows the last output of a group. */
  public void endGroup() {
    if (instancePerGroup) {
      closeInstance();
    }
  }

  private void closeInstance() {
    Object last = instance;
    instance = null;
    hasInstance = false;
    if (last instanceof AutoCloseable closeable) {
      owner = null;
      // An earlier failure has been raised already.
      aborted = null;
      site.blame("close");
      try {
        closeable.close();
      } catch (Throwable cause) {
        throw failure(cause);
      }
      raiseIfAborted();
    }
    site.blame(null);
  }

  private void addRow(@Nullable Object row) {
    try {
      requireOwnThread();
      if (row == null) {
        throw site.misuse("emitted null in place of a row. Leave it out, or emit a row of nulls");
      }
      Object added = emitsCarried ? carry(row) : row;
      if (emitsArrays) {
        destination.addValues((Object[]) added);
      } else if (emitsCarried && schema.members().isEmpty()) {
        destination.addValues(NO_VALUES);
      } else {
        destination.addRecord(added);
      }
    } catch (Throwable cause) {
      throw abort(cause);
    }
  }

  /** Starts the output row with the input row that {@code emitted} is from, and gives its value. */
  private Object carry(Object emitted) {
    if (!(emitted instanceof CarriedRow<?> row)) {
      throw site.misuse(
          "emitted a Carried that is no row of its table. Emit row.with(value) for a row that it was given; Carried.of is for tests");
    } else if (row.group() != group) {
      throw site.misuse(
          "emitted a row of a group that has ended, or of another call. Keep a row only until its own group ends");
    }
    destination.carry(row.columns());
    return row.value();
  }

  private void claimThread() {
    if (owner != Thread.currentThread()) {
      owner = Thread.currentThread();
    }
  }

  /** Input and output use memory unchecked, so a second thread could corrupt it. */
  public void requireOwnThread() {
    if (owner != Thread.currentThread()) {
      throw site.misuse(
          owner == null
              ? "used its input or output after its last call. Emit the last rows from terminate"
              : "used its input or output on another thread. Keep both on the calling thread, and out of parallel streams");
    }
  }

  /**
   * Throws a failure of the input or output, which ends the run even if the function catches it,
   * since rows would otherwise be lost. Write {@code throw run.abort(cause)}.
   */
  public RuntimeException abort(Throwable cause) {
    if (aborted == null) {
      aborted = cause instanceof ValueException ? site.failure(cause) : cause;
    }
    raiseIfAborted();
    return new IllegalStateException(cause);
  }

  private RuntimeException failure(Throwable cause) {
    raiseIfAborted();
    boolean isFull = cause instanceof OutOfMemoryError || cause instanceof OutOfMemoryException;
    return isFull && batchRows > 1 ? site.outOfMemory(batchRows) : site.failure(cause);
  }

  private void raiseIfAborted() {
    CloseStack.raise(aborted);
  }

  private void closeResults() {
    Results unread = results;
    results = null;
    try (unread) {
      if (unread != null && batches != null) {
        unread.forEachMade(batches::replaceReturned);
      }
    } catch (Throwable cause) {
      throw site.failure(cause);
    }
  }

  /** Frees the batches that the function has left, while those of its input are still known. */
  public void releaseBatches() {
    if (batches != null) {
      batches.close();
    }
  }

  @Override
  public void close() {
    owner = null;
    CloseStack all = new CloseStack();
    all.push(site);
    all.push(this::releaseBatches);
    all.push(this::closeInstance);
    all.push(this::closeResults);
    all.close();
  }
}
