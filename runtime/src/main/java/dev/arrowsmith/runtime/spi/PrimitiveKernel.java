package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.internal.PerClass;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of a method whose parameters and result are all primitive numbers.
 *
 * <p>HotSpot compiles a loop over Java arrays to vector instructions, but not one over raw
 * addresses. So a batch without NULLs passes through arrays small enough to stay in the first-level
 * cache, which is up to three times as fast, copies included.
 */
public abstract class PrimitiveKernel extends RowKernel {
  private static final int CHUNK_ROWS = 1024;
  // NIO buffers, which do the copying, end at 2 GiB.
  private static final int MOST_ROWS = Integer.MAX_VALUE / Long.BYTES;

  // A static kernel method makes a kernel per call, so the arrays are kept by class.
  private static final ClassValue<AtomicReference<Object @Nullable []>> SPARE_CHUNKS =
      new PerClass<>(kernel -> new AtomicReference<>());

  protected PrimitiveKernel(Signature signature, CallSite site) {
    super(signature, site);
  }

  /**
   * Calls the method for the first {@code count} rows of some primitive arrays.
   *
   * @param arrays an array per argument, then the one for the results
   * @return {@link #DONE} or {@link #failedAt}
   */
  protected abstract int everyRow(Object[] arrays, int count);

  @Override
  final int fill(VectorReader[] arguments, VectorWriter result, long[] selected, int rows) {
    int count = 0;
    for (long word : selected) {
      count += Long.bitCount(word);
    }
    if (count < rows || rows == 0 || rows > MOST_ROWS) {
      return super.fill(arguments, result, selected, rows);
    }
    int last = arguments.length;
    Buffer[] views = new Buffer[last + 1];
    for (int i = 0; i < last; i++) {
      views[i] = view(arguments[i].kind, arguments[i].data, rows);
    }
    views[last] = view(result.kind, result.beginBulk(rows), rows);
    AtomicReference<Object @Nullable []> spare = SPARE_CHUNKS.get(getClass());
    Object[] chunks = spare.getAndSet(null);
    if (chunks == null) {
      chunks = Stream.of(views).map(PrimitiveKernel::newChunk).toArray();
    }
    int end = runInChunks(views, chunks, rows);
    spare.set(chunks);
    return end;
  }

  private int runInChunks(Buffer[] views, Object[] chunks, int rows) {
    int last = views.length - 1;
    for (int first = 0; first < rows; first += CHUNK_ROWS) {
      int size = Math.min(CHUNK_ROWS, rows - first);
      for (int i = 0; i < last; i++) {
        read(views[i], first, chunks[i], size);
      }
      int stop = everyRow(chunks, size);
      write(chunks[last], views[last], first, size);
      if (stop != DONE) {
        return first + stop;
      }
    }
    return DONE;
  }

  private static Buffer view(ValueType.Kind kind, long address, int rows) {
    ByteBuffer bytes =
        MemoryUtil.directBuffer(address, (int) kind.valueBytes(rows))
            .order(ByteOrder.nativeOrder());
    return switch (kind.storage) {
      case DOUBLE -> bytes.asDoubleBuffer();
      case LONG -> bytes.asLongBuffer();
      case FLOAT -> bytes.asFloatBuffer();
      case INT -> bytes.asIntBuffer();
      default -> throw new IllegalArgumentException("No array loop for " + kind);
    };
  }

  private static Object newChunk(Buffer view) {
    if (view instanceof DoubleBuffer) {
      return new double[CHUNK_ROWS];
    } else if (view instanceof LongBuffer) {
      return new long[CHUNK_ROWS];
    }
    return view instanceof FloatBuffer ? new float[CHUNK_ROWS] : new int[CHUNK_ROWS];
  }

  private static void read(Buffer view, int first, Object chunk, int size) {
    if (view instanceof DoubleBuffer doubles) {
      doubles.get(first, (double[]) chunk, 0, size);
    } else if (view instanceof LongBuffer longs) {
      longs.get(first, (long[]) chunk, 0, size);
    } else if (view instanceof FloatBuffer floats) {
      floats.get(first, (float[]) chunk, 0, size);
    } else {
      ((IntBuffer) view).get(first, (int[]) chunk, 0, size);
    }
  }

  private static void write(Object chunk, Buffer view, int first, int size) {
    if (view instanceof DoubleBuffer doubles) {
      doubles.put(first, (double[]) chunk, 0, size);
    } else if (view instanceof LongBuffer longs) {
      longs.put(first, (long[]) chunk, 0, size);
    } else if (view instanceof FloatBuffer floats) {
      floats.put(first, (float[]) chunk, 0, size);
    } else {
      ((IntBuffer) view).put(first, (int[]) chunk, 0, size);
    }
  }
}
