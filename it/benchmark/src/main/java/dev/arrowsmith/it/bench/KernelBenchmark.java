package dev.arrowsmith.it.bench;

import dev.arrowsmith.examples.Numbers;
import dev.arrowsmith.examples.NumbersArrow;
import java.util.Objects;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The kernel of {@code a * b} without Spark, beside loops over Java arrays. */
@State(Scope.Thread)
@OperationsPerInvocation(KernelBenchmark.ROWS)
public class KernelBenchmark {
  /** Spark's default for a batch. */
  static final int ROWS = 10_000;

  /** How many of each argument's values are NULL. */
  @Param("0")
  public int percentNull;

  private final BufferAllocator allocator = new RootAllocator();
  private final BigIntVector vectorA = new BigIntVector("a", allocator);
  private final BigIntVector vectorB = new BigIntVector("b", allocator);
  private final Longs arrayA = new Longs(new long[ROWS], new boolean[ROWS]);
  private final Longs arrayB = new Longs(new long[ROWS], new boolean[ROWS]);
  private final Longs given = new Longs(new long[ROWS], new boolean[ROWS]);

  private static final class Longs {
    final long[] values;
    final boolean[] nulls;

    Longs(long[] values, boolean[] nulls) {
      this.values = values;
      this.nulls = nulls;
    }
  }

  @Setup
  public void fillAndCheck() {
    Random random = new Random(1);
    fill(vectorA, arrayA, random);
    fill(vectorB, arrayB, random);
    loop(given);
    try (BigIntVector products = NumbersArrow.multiply(vectorA, vectorB, allocator)) {
      for (int row = 0; row < ROWS; row++) {
        if (!Objects.equals(products.getObject(row), given.nulls[row] ? null : given.values[row])) {
          throw new IllegalStateException("The kernel and the loop differ at row " + row);
        }
      }
    }
  }

  @TearDown
  public void close() {
    vectorA.close();
    vectorB.close();
    allocator.close();
  }

  @Benchmark
  public void kernel(Blackhole sink) {
    try (BigIntVector products = NumbersArrow.multiply(vectorA, vectorB, allocator)) {
      sink.consume(products);
    }
  }

  @Benchmark
  public Object newArray() {
    return loop(new Longs(new long[ROWS], new boolean[percentNull == 0 ? 0 : ROWS]));
  }

  @Benchmark
  public Object givenArray() {
    return loop(given);
  }

  /** Like the kernel, it never calls the method on a NULL. */
  private Longs loop(Longs out) {
    long[] a = arrayA.values;
    long[] b = arrayB.values;
    long[] products = out.values;
    if (percentNull == 0) {
      for (int row = 0; row < products.length; row++) {
        products[row] = Numbers.multiply(a[row], b[row]);
      }
    } else {
      for (int row = 0; row < products.length; row++) {
        boolean isNull = arrayA.nulls[row] || arrayB.nulls[row];
        out.nulls[row] = isNull;
        if (!isNull) {
          products[row] = Numbers.multiply(a[row], b[row]);
        }
      }
    }
    return out;
  }

  private void fill(BigIntVector vector, Longs array, Random random) {
    vector.allocateNew(ROWS);
    for (int row = 0; row < ROWS; row++) {
      array.values[row] = random.nextLong();
      array.nulls[row] = random.nextInt(100) < percentNull;
      vector.set(row, array.nulls[row] ? 0 : 1, array.values[row]);
    }
    vector.setValueCount(ROWS);
  }
}
