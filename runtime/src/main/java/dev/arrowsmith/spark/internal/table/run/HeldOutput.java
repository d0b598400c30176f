package dev.arrowsmith.spark.internal.table.run;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.spark.spi.RowWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** Output that waits to be read: the writer's page of rows, after any that have filled up. */
final class HeldOutput implements Closeable {

  private static final byte[] NO_PAGE = {};

  final RowWriter writer;

  /** What {@link #advance} has found, valid until another row is read or written. */
  final UnsafeRow row;

  private final PageQueue fullPages;
  private @Nullable PartitionScope partition;
  // The size up to which the writer's page has been booked.
  private int booked;
  private boolean overflowed;
  private byte[] fullPage = NO_PAGE;
  // In the full page that is being read, and after the last of those in the writer's.
  private int position;

  HeldOutput(int carried, ValueType schema, SQLMetric spilled) {
    this.writer = new RowWriter(carried, schema);
    this.row = new UnsafeRow(carried + schema.members().size());
    this.fullPages = new PageQueue(spilled);
  }

  void drawOn(PartitionScope next) {
    partition = next;
    booked = 0;
  }

  /** The row that the writer has not yet finished. */
  UnsafeRow unfinished() {
    writer.peek(row);
    return row;
  }

  void finishRow() {
    writer.finish();
    if (writer.size() > booked) {
      makeRoom();
    }
  }

  private void makeRoom() {
    PartitionScope memory = requireNonNull(partition);
    int room = memory.pageRoom();
    booked = (int) Math.min(room, 2L * writer.size());
    memory.holdPages(3L * booked);
    if (writer.size() > room) {
      queuePage();
      writer.trim(4 * room);
    }
  }

  boolean isEmpty() {
    return writer.size() == 0 && !overflowed;
  }

  /** Moves to the next row. After the last, it gives false, and all is empty. */
  boolean advance() {
    if (overflowed && (position < fullPage.length || takePage())) {
      position = RowWriter.read(fullPage, position, row);
      return true;
    } else if (position < writer.size()) {
      position = writer.read(position, row);
      return true;
    }
    position = 0;
    writer.clear();
    return false;
  }

  private void queuePage() {
    overflowed = true;
    try {
      fullPages.add(writer.takeRows());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private boolean takePage() {
    position = 0;
    try {
      fullPage = Objects.requireNonNullElse(fullPages.poll(), NO_PAGE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    overflowed = fullPage.length > 0;
    return overflowed;
  }

  @Override
  public void close() throws IOException {
    writer.clear();
    writer.trim(0);
    fullPage = NO_PAGE;
    position = 0;
    overflowed = false;
    fullPages.close();
  }
}
