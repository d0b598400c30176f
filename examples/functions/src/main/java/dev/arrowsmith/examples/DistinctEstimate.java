package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdaf;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;

/** About how many different values there are, from a sketch of a few kilobytes. */
@ArrowUdaf
public final class DistinctEstimate {
  private static final int LOG_BUCKETS = 12;

  private final Union sketch = new Union(LOG_BUCKETS);

  public void add(long value) {
    sketch.update(value);
  }

  public void add(String value) {
    // The sketch would ignore an empty string.
    sketch.update(value + '.');
  }

  public void merge(DistinctEstimate other) {
    sketch.update(other.sketch.getResult());
  }

  public long result() {
    return Math.round(sketch.getEstimate());
  }

  public byte[] toBytes() {
    return sketch.getResult().toCompactByteArray();
  }

  public static DistinctEstimate fromBytes(byte[] bytes) {
    DistinctEstimate restored = new DistinctEstimate();
    restored.sketch.update(HllSketch.heapify(bytes));
    return restored;
  }
}
