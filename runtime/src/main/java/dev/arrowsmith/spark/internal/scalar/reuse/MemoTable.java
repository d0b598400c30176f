package dev.arrowsmith.spark.internal.scalar.reuse;

import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A hash table from whole keys to results. It takes no more entries once its memory is refused. */
final class MemoTable {
  // Keeps a lookup short even among keys that were made to collide.
  private static final int MOST_PROBES = 32;

  /** Asks whether the table may take so many bytes in all. */
  private final LongPredicate mayHold;

  /** A hash in the high half and one more than an entry's number in the low half; 0 is free. */
  private long[] slots = new long[64];

  private int[] keyStarts = new int[32 + 1];
  private @Nullable Object[] results = new Object[32];
  private long[] keys = new long[256];
  private int size;
  private long resultBytes;
  private boolean full;

  MemoTable(LongPredicate mayHold) {
    this.mayHold = mayHold;
  }

  /** The entry with {@code key}, or -1. */
  int find(MemoKey key, int hash) {
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      long slot = slots[(hash + probe) & (slots.length - 1)];
      if (slot == 0) {
        break;
      }
      if ((int) (slot >>> 32) == hash && hasKey((int) slot - 1, key)) {
        return (int) slot - 1;
      }
    }
    return -1;
  }

  private boolean hasKey(int entry, MemoKey key) {
    int start = keyStarts[entry];
    if (keyStarts[entry + 1] - start != key.length) {
      return false;
    }
    long difference = 0;
    for (int i = 0; i < key.length; i++) {
      difference |= keys[start + i] ^ key.words[i];
    }
    return difference == 0;
  }

  @Nullable Object result(int entry) {
    return results[entry];
  }

  void add(MemoKey key, int hash, @Nullable Object result) {
    int start = keyStarts[size];
    int end = start + key.length;
    int entryRoom = size < results.length ? results.length : 2 * size;
    int keyRoom = end <= keys.length ? keys.length : end + end / 2;
    long newResultBytes = resultBytes + KeptValues.bytesOf(result);
    full = !mayHold.test(bytes(entryRoom, keyRoom, newResultBytes));
    if (full) {
      return;
    }
    if (keyRoom > keys.length) {
      keys = Arrays.copyOf(keys, keyRoom);
    }
    if (entryRoom > results.length) {
      grow(entryRoom);
    }
    if (place((long) hash << 32 | (size + 1))) {
      System.arraycopy(key.words, 0, keys, start, key.length);
      results[size++] = KeptValues.shareable(result);
      keyStarts[size] = end;
      resultBytes = newResultBytes;
    }
  }

  private void grow(int entries) {
    results = Arrays.copyOf(results, entries);
    keyStarts = Arrays.copyOf(keyStarts, entries + 1);
    long[] old = slots;
    slots = new long[2 * entries];
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }

  private boolean place(long slot) {
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int index = ((int) (slot >>> 32) + probe) & (slots.length - 1);
      if (slots[index] == 0) {
        slots[index] = slot;
        return true;
      }
    }
    return false;
  }

  boolean isFull() {
    return full;
  }

  long bytes() {
    return bytes(results.length, keys.length, resultBytes);
  }

  private static long bytes(int entries, int keyWords, long resultBytes) {
    // Two slots, a reference and a key's start per entry.
    return entries * (3L * Long.BYTES + Integer.BYTES) + (long) keyWords * Long.BYTES + resultBytes;
  }
}
