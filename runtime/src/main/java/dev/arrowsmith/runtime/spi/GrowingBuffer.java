package dev.arrowsmith.runtime.spi;

import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.util.MemoryUtil;

/** Arrow memory that grows by doubling and keeps its contents. */
final class GrowingBuffer implements AutoCloseable {
  private static final long SMALLEST = 64;

  private final BufferAllocator allocator;
  private ArrowBuf buffer;
  long address;
  long capacity;

  GrowingBuffer(BufferAllocator allocator) {
    this.allocator = allocator;
    this.buffer = allocator.getEmpty();
  }

  /** Makes room for {@code bytes}. Added memory holds anything. */
  void reserve(long bytes) {
    if (bytes > capacity) {
      ArrowBuf larger = allocator.buffer(Math.max(SMALLEST, Math.max(bytes, capacity * 2)));
      MemoryUtil.copyMemory(address, larger.memoryAddress(), capacity);
      buffer.close();
      buffer = larger;
      address = larger.memoryAddress();
      capacity = larger.capacity();
    }
  }

  void fill(long from, long to, int value) {
    MemoryUtil.setMemory(address + from, to - from, (byte) value);
  }

  ArrowBuf buffer(long usedBytes) {
    return buffer.readerIndex(0).writerIndex(usedBytes);
  }

  /** Lets go of memory that a vector still uses, so that the next batch does not overwrite it. */
  void releaseIfShared() {
    if (capacity > 0 && buffer.refCnt() > 1) {
      close();
    }
  }

  @Override
  public void close() {
    buffer.close();
    buffer = allocator.getEmpty();
    address = 0;
    capacity = 0;
  }
}
