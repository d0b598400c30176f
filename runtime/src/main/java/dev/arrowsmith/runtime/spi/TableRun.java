package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * A table function at work: its instance, the results that it has yet to give, and its failures.
 * The methods that run the function return whether there are results to {@link #pull}.
 */
public final class TableRun implements AutoCloseable {
  final Object output;
  final Supplier<BufferAllocator> allocator;

  @Nullable Object key;

  private final TableKernel kernel;
  private final CallSite site;
  private final ValueType schema;
  private final RowDestination destination;
  private final boolean emitsArrays;
  private final Consumer<Object> rows = this::addRow;
  private final @Nullable CheckedSink batches;
  private final Consumer<Object> pulled;
  // Null while the function is being closed.
  private @Nullable Thread owner = Thread.currentThread();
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
    this.emitsArrays = signature.has(Feature.EMITS_ARRAYS);
    this.batches =
        signature.has(Feature.EMITS_BATCHES)
            ? new CheckedSink(this, site, schema, destination, signature)
            : null;
    this.output = batches == null ? rows : batches;
    this.pulled = batches == null ? rows : batches::addReturned;
    kernel.run = this;
  }

  /** Starts a group, with a new instance unless the last one is still open. */
  public void beginGroup(@Nullable Object groupKey) {
    if (key != groupKey) {
      key = groupKey;
    }
    if (!hasInstance) {
      try {
        instance = kernel.newInstance();
      } catch (Throwable cause) {
        throw site.failure(cause);
      }
      hasInstance = true;
    }
  }

  /** Says which batch the function is about to see. It stays the caller's, even if returned. */
  public void setInput(int table, VectorSchemaRoot batch) {
    if (batches != null) {
      batches.setInput(table, batch);
    }
  }

  public boolean call(Call call) {
    claimThread();
    try {
      Object returned = call.invoke();
      if (returned != null) {
        results = new Results(returned);
      }
    } catch (Throwable cause) {
      throw failure(cause);
    }
    raiseIfAborted();
    return results != null;
  }

  public boolean terminate() {
    // A group that NULL arguments kept from being begun has nothing to end.
    return hasInstance && call(kernel::terminate);
  }

  /** Sends the next result to the destination. After the last, it closes their source. */
  public boolean pull() {
    claimThread();
    Results open = requireNonNull(results);
    try {
      if (!open.advance(pulled)) {
        results = null;
        open.close();
      }
    } catch (Throwable cause) {
      throw failure(cause);
    }
    raiseIfAborted();
    return results != null;
  }

  public void closeInstance() {
    Object last = instance;
    instance = null;
    hasInstance = false;
    if (last instanceof AutoCloseable closeable) {
      owner = null;
      // An earlier failure has been raised already.
      aborted = null;
      try {
        closeable.close();
      } catch (Exception cause) {
        throw failure(cause);
      }
      raiseIfAborted();
    }
  }

  private void addRow(@Nullable Object row) {
    try {
      requireOwnThread();
      if (row == null) {
        throw site.misuse("emitted null in place of a row. Leave it out, or emit a row of nulls");
      } else if (emitsArrays) {
        destination.addValues(PlainValues.ofRow((Object[]) row, schema, site.limits()));
      } else {
        destination.addRecord(row);
      }
    } catch (Throwable cause) {
      throw abort(cause);
    }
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
    return site.failure(cause);
  }

  // The engine's own exceptions may be checked ones, and it must see them as they are.
  @SuppressWarnings("unchecked")
  private <T extends Throwable> void raiseIfAborted() throws T {
    Throwable cause = aborted;
    if (cause != null) {
      throw (T) cause;
    }
  }

  private void freeUnread(@Nullable Results unread) {
    if (unread != null && batches != null) {
      unread.forEachMade(batches::replaceReturned);
    }
  }

  @Override
  public void close() {
    Results open = results;
    results = null;
    owner = null;
    try {
      AutoCloseables.close(() -> freeUnread(open), open, this::closeInstance, batches, site);
    } catch (FunctionException failure) {
      throw failure;
    } catch (Exception cause) {
      throw site.failure(cause);
    }
  }
}
