package dev.arrowsmith.spark.spi;

import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.spi.Analyze;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.TableKernel;
import dev.arrowsmith.runtime.spi.TableSignature;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's way to one table function, on Spark's stored values. A generated subclass overrides
 * what its function has.
 */
public abstract class TableEntry extends FunctionEntry implements Analyze {
  /**
   * For the arguments that are no constants, or for each table's columns: where they are in a row.
   */
  protected int[][] ordinals = {};

  /** The Spark types of the same. */
  protected Object[][] types = {};

  /** Readers for those of the same that are strings. */
  protected TextColumn[][] texts = {};

  public abstract TableSignature signature();

  /** Runs the set-up. {@code constants} has each Java value at its parameter's position. */
  public abstract TableKernel newKernel(CallSite site, @Nullable Object[] constants);

  public final void readFrom(int[][] columnOrdinals, Object[][] columnTypes) {
    this.ordinals = columnOrdinals.clone();
    this.types = columnTypes.clone();
    this.texts =
        Stream.of(ordinals)
            .map(some -> IntStream.of(some).mapToObj(TextColumn::new).toArray(TextColumn[]::new))
            .toArray(TextColumn[][]::new);
  }

  /** Says which batch the rows that follow are from, where the only input is read as columns. */
  public final void setBatch(ColumnarBatch batch) {
    for (TextColumn text : texts[0]) {
      text.setBatch(batch);
    }
  }

  /** The Java value of the constant at {@code position}, which is not NULL. */
  public Object readConstant(int position, Object stored, Object type) {
    throw new UnsupportedOperationException();
  }

  /** The Java value of a key that is not NULL. */
  public Object readKey(Object stored, Object type) {
    throw new UnsupportedOperationException();
  }

  /** The record for a row of the first or second table. */
  public Object readRecord(int table, Object row) {
    throw new UnsupportedOperationException();
  }

  /** Calls a function on one row of its arguments or its table. */
  public @Nullable Object evalRow(Object row) throws Throwable {
    throw new UnsupportedOperationException();
  }

  public void writeRecord(RowWriter out, Object record, ResultLimits limits) {
    throw new UnsupportedOperationException();
  }

  /** The positions of the constants whose values {@code analyze} takes. */
  public int[] analyzedConstants() {
    return new int[0];
  }

  @Override
  public @Nullable Analysis analyze(@Nullable Object[] constants, Object[] shapes)
      throws Throwable {
    throw new UnsupportedOperationException();
  }
}
