package dev.arrowsmith.spark.internal.scalar.kernel;

import dev.arrowsmith.spark.internal.arrow.MemoryBudget;
import dev.arrowsmith.spark.internal.catalyst.FileBlock;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Gathers row input into frames, and hands the rows on with their handles.
 *
 * <p>Reading ahead must not show. So an input failure waits until the rows before it are consumed,
 * and a frame holds rows of one file, which {@code input_file_name()} names while they are handed
 * on.
 */
final class RowInput extends scala.collection.AbstractIterator<InternalRow> {
  private final scala.collection.Iterator<InternalRow> input;
  private final StructType schema;
  private final KernelRun run;
  private final RowBuffer buffer;
  private final MemoryBudget.Share share;
  private final IntFunction<InternalRow> cursor;
  private @Nullable UnsafeProjection toUnsafe;
  private int next;
  private boolean exhausted;
  private @Nullable Exception failure;
  private @Nullable UnsafeRow firstOfNextFile;
  private FileBlock readerFile = FileBlock.current();

  RowInput(scala.collection.Iterator<InternalRow> input, StructType schema, KernelRun run) {
    this.input = input;
    this.schema = schema;
    this.run = run;
    this.buffer = new RowBuffer(schema.size());
    this.share = run.newShare();
    this.cursor = buffer.newCursorWithHandles();
  }

  @Override
  public boolean hasNext() {
    return next < buffer.rows() || refill();
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return cursor.apply(next++);
  }

  private boolean refill() {
    run.endFrame();
    buffer.clear();
    next = 0;
    if (!exhausted) {
      readerFile.restore();
      FileBlock frameFile = read();
      readerFile = FileBlock.current();
      frameFile.restore();
    }
    run.endIfCancelled();
    if (buffer.rows() > 0) {
      share.hold(buffer.capacity());
      buffer.numberFrom(run.beginFrame(buffer));
      return true;
    }
    run.close();
    buffer.free();
    share.close();
    if (failure != null) {
      throw Scala.raise(failure);
    }
    return false;
  }

  /** Fills the buffer, and returns the file block that its rows came from. */
  private FileBlock read() {
    FileBlock file = FileBlock.current();
    if (firstOfNextFile != null) {
      buffer.add(firstOfNextFile);
      firstOfNextFile = null;
    }
    int mostRows = run.nextFrameRows();
    // The buffer doubles as it grows.
    long mostBytes = Math.max(1, Math.min(run.limits().bytes(), share.room() / 2));
    try {
      while (buffer.rows() < mostRows && buffer.bytes() < mostBytes) {
        if (!input.hasNext()) {
          exhausted = true;
          break;
        }
        UnsafeRow row = unsafe(input.next());
        if (!file.isCurrent()) {
          if (buffer.rows() > 0) {
            firstOfNextFile = row.copy();
            break;
          }
          file = FileBlock.current();
        }
        buffer.add(row);
      }
    } catch (Exception inputFailed) {
      failure = inputFailed;
      exhausted = true;
    }
    return file;
  }

  private UnsafeRow unsafe(InternalRow row) {
    if (row instanceof UnsafeRow already && already.numFields() == schema.size()) {
      return already;
    }
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(schema);
    }
    return toUnsafe.apply(row);
  }
}
