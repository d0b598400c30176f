package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.arrow.MemoryBudget;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import java.util.Arrays;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a value per entry of a Parquet dictionary: its decoded text, or the result of a pure
 * call. An entry is computed when a row first needs it, so one that no row reaches cannot fail.
 */
public final class DictionaryCache implements MemoryBudget.Cache {
  private static final Object NULL = new Object();

  private final MemoryBudget.Share share = TaskResources.current().budget().forCache(this);
  private long firstCode = Long.MIN_VALUE;
  private @Nullable Object[] results = {};
  private long resultBytes;

  /** The result for a code of {@link CodeVector}, or {@link Memo#MISS}. */
  public @Nullable Object find(long code, SQLMetric callsSaved) {
    Object result = peek(code);
    if (result == null) {
      return Memo.MISS;
    }
    callsSaved.add(1L);
    return result == NULL ? null : result;
  }

  /** What was put for {@code code}, or null. It counts no saved call. */
  public @Nullable Object peek(long code) {
    long entry = code - firstCode;
    return entry >= 0 && entry < results.length ? results[(int) entry] : null;
  }

  /** Records the result for a code that is not {@link CodeVector#NONE}. */
  public void put(long code, @Nullable Object result) {
    int entry = (int) code;
    if (code - entry != firstCode) {
      firstCode = code - entry;
      drop();
    }
    long room = entry < results.length ? results.length : Math.max(1024, entry + entry / 2L);
    long newResultBytes = resultBytes + KeptValues.bytesOf(result);
    if (share.tryHold(room * Long.BYTES + newResultBytes)) {
      if (room > results.length) {
        results = Arrays.copyOf(results, (int) room);
      }
      results[entry] = result == null ? NULL : KeptValues.shareable(result);
      resultBytes = newResultBytes;
    }
  }

  @Override
  public void drop() {
    results = new Object[0];
    resultBytes = 0;
    share.hold(0);
  }
}
