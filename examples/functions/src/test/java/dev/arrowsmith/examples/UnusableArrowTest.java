package dev.arrowsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.runtime.internal.vector.ArrowAccess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.memory.util.MemoryUtil;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A kernel names what is wrong with a closed vector, and with an Arrow that is too old. */
class UnusableArrowTest {
  private final BufferAllocator allocator = new RootAllocator();

  record Copy(long x) {}

  @ArrowUdf
  static List<Copy> copiesOf(long x) {
    return List.of(new Copy(x));
  }

  @ArrowUdf
  static int copyCount(List<Copy> copies) {
    return copies.size();
  }

  @ArrowUdf
  static int copiedInt(int n) {
    return n;
  }

  @ArrowUdaf
  static int copiedRows(long[] xs) {
    return xs.length;
  }

  @ArrowUdtf
  static List<Copy> copyRows(long x) {
    return copiesOf(x);
  }

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  private static void assertClosed(ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("closed");
  }

  @Test
  void everyKindOfKernelRefusesAClosedVector() {
    BigIntVector x = new BigIntVector("x", allocator);
    x.allocateNew(1);
    x.set(0, 1);
    x.setValueCount(1);
    VarCharVector text = new VarCharVector("text", allocator);
    text.setSafe(0, new byte[1]);
    text.setValueCount(1);
    ListVector lists = UnusableArrowTestArrow.copiesOf(x, allocator);
    BigIntVector result = RowSamplesArrow.inc(x, allocator);
    IntVector n = new IntVector("n", allocator);
    n.setSafe(0, 1);
    n.setValueCount(1);
    List.of(x, n, text, lists, result).forEach(vector -> vector.close());

    assertClosed(() -> RowSamplesArrow.inc(x, allocator));
    assertClosed(() -> RowSamplesArrow.inc(result, allocator));
    assertClosed(() -> RowSamplesArrow.charCount(text, allocator));
    assertClosed(() -> UnusableArrowTestArrow.copiedInt(n, allocator));
    assertClosed(() -> RowSamplesArrow.incBatch(x, allocator));
    assertClosed(() -> UnusableArrowTestArrow.copyCount(lists, allocator));
    assertClosed(() -> UnusableArrowTestArrow.copiedRows(x));
    assertClosed(() -> UnusableArrowTestArrow.copyRows(x, allocator));
  }

  @Test
  void anEmptyVectorIsNotAClosedOne() {
    try (BigIntVector x = new BigIntVector("x", allocator);
        VarCharVector text = new VarCharVector("text", allocator)) {
      assertEmptyResults(x, text);
      for (int capacity : new int[] {0, 8}) {
        x.allocateNew(capacity);
        text.allocateNew(capacity);
        assertEmptyResults(x, text);
      }
    }
  }

  private void assertEmptyResults(BigIntVector x, VarCharVector text) {
    try (var same = RowSamplesArrow.incBatch(x, allocator);
        var lists = UnusableArrowTestArrow.copiesOf(same, allocator);
        var counts = UnusableArrowTestArrow.copyCount(lists, allocator);
        var lengths = RowSamplesArrow.charCount(text, allocator);
        var copied = UnusableArrowTestArrow.copiedInt(lengths, allocator)) {
      assertThat(List.of(counts.getValueCount(), copied.getValueCount())).containsOnly(0);
    }
  }

  @Test
  void anArrowWithoutTheNewerMemoryMethodsIsRefused() throws Exception {
    Class<?> access = new OldArrow().load();
    assertThatThrownBy(() -> access.getMethod("require").invoke(null))
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("18.1.0 or later");
  }

  /** Has a {@code MemoryUtil} without {@code getLong}, as Arrow 15 does. */
  private static final class OldArrow extends ClassLoader {
    OldArrow() {
      super(UnusableArrowTest.class.getClassLoader());
    }

    Class<?> load() throws IOException {
      String memory = new String(bytes(MemoryUtil.class), StandardCharsets.ISO_8859_1);
      define(memory.replace("getLong", "getGone").getBytes(StandardCharsets.ISO_8859_1));
      return define(bytes(ArrowAccess.class));
    }

    private Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }

    private static byte[] bytes(Class<?> type) throws IOException {
      try (InputStream in = type.getResourceAsStream(type.getSimpleName() + ".class")) {
        return in.readAllBytes();
      }
    }
  }
}
