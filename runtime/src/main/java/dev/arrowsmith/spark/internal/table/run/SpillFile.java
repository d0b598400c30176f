package dev.arrowsmith.spark.internal.table.run;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Collection;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Pages in a file of Spark's, compressed and encrypted as it does with its own spills. */
final class SpillFile implements Closeable {
  private final SparkEnv spark = SparkEnv.get();
  private final org.apache.spark.storage.BlockId block;
  private final File file;
  private int unread;
  private @Nullable DataInputStream in;

  SpillFile() {
    var made = spark.blockManager().diskBlockManager().createTempLocalBlock();
    this.block = made._1();
    this.file = made._2();
  }

  /** Writes all that the file will hold, and returns the pages' bytes. */
  long write(Collection<byte[]> pages) throws IOException {
    long bytes = 0;
    try (OutputStream raw = new FileOutputStream(file);
        DataOutputStream out =
            new DataOutputStream(spark.serializerManager().wrapStream(block, raw))) {
      for (byte[] page : pages) {
        out.writeInt(page.length);
        out.write(page);
        bytes += page.length;
      }
    }
    unread = pages.size();
    TaskContext task = TaskContext.get();
    if (task != null) {
      task.taskMetrics().incMemoryBytesSpilled(bytes);
      task.taskMetrics().incDiskBytesSpilled(file.length());
    }
    return bytes;
  }

  byte[] read() throws IOException {
    if (in == null) {
      in =
          new DataInputStream(
              spark.serializerManager().wrapStream(block, new FileInputStream(file)));
    }
    byte[] page = new byte[in.readInt()];
    in.readFully(page);
    unread--;
    return page;
  }

  boolean isUsedUp() {
    return unread == 0;
  }

  @Override
  public void close() throws IOException {
    if (in != null) {
      in.close();
    }
    Files.deleteIfExists(file.toPath());
  }
}
