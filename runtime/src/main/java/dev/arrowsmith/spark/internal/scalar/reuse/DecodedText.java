package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.catalyst.OneTypeVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A string column that decodes each dictionary entry once. Spark's generated code reads a column
 * that two expressions use before it knows whether either needs it, and the scan's own vector
 * copies the entry at every read.
 */
public final class DecodedText extends OneTypeVector {
  private final ColumnVector column;
  private final CodeVector codes;
  private final DictionaryCache decoded;

  DecodedText(ColumnVector column, CodeVector codes, DictionaryCache decoded) {
    super(column.dataType());
    this.column = column;
    this.codes = codes;
    this.decoded = decoded;
  }

  @Override
  public UTF8String getUTF8String(int row) {
    long code = codes.getLong(row);
    if (code == CodeVector.NONE) {
      return column.getUTF8String(row);
    }
    if (decoded.peek(code) instanceof UTF8String known) {
      return known;
    }
    UTF8String text = column.getUTF8String(row);
    decoded.put(code, text);
    return text;
  }

  @Override
  public boolean isNullAt(int row) {
    return column.isNullAt(row);
  }

  @Override
  public boolean hasNull() {
    return column.hasNull();
  }

  @Override
  public int numNulls() {
    return column.numNulls();
  }
}
