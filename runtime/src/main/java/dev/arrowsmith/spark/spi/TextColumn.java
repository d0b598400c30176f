package dev.arrowsmith.spark.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.runtime.Utf8View;
import dev.arrowsmith.spark.internal.scalar.reuse.CodeVector;
import dev.arrowsmith.spark.internal.scalar.reuse.DictionaryCache;
import dev.arrowsmith.spark.internal.scalar.reuse.DictionaryTracker;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarBatchRow;
import org.jspecify.annotations.Nullable;

/**
 * Reads one string column of a table function's input. It makes no {@code UTF8String}, which costs
 * more than the copy that it saves, and decodes each entry of a file's dictionary once.
 */
public final class TextColumn {
  private final int ordinal;
  private final DictionaryTracker dictionary = new DictionaryTracker();
  private @Nullable WritableColumnVector column;
  private @Nullable CodeVector codes;
  private @Nullable DictionaryCache decoded;

  public TextColumn(int ordinal) {
    this.ordinal = ordinal;
  }

  /** Says which batch the rows that follow are from. */
  public void setBatch(ColumnarBatch batch) {
    column =
        batch.column(ordinal) instanceof WritableColumnVector own
                && own.dataType() instanceof StringType
            ? own
            : null;
    codes = column != null && column.hasDictionary() ? dictionary.codes(column) : null;
    if (codes != null && decoded == null) {
      decoded = new DictionaryCache();
    }
  }

  /** The value in {@code row}, which is not NULL. */
  public String string(Object row) {
    if (codes != null) {
      return view(row).toString();
    } else if (column != null) {
      return new String(column.getBinary(((ColumnarBatchRow) row).rowId), UTF_8);
    }
    return row instanceof UnsafeRow binary
        ? new String(binary.getBinary(ordinal), UTF_8)
        : FromSpark.string(FromSpark.textAt(row, ordinal));
  }

  /** The value in {@code row}, which is not NULL. */
  public Utf8View view(Object row) {
    if (column == null) {
      return FromSpark.view(FromSpark.textAt(row, ordinal));
    }
    int index = ((ColumnarBatchRow) row).rowId;
    long code = codes == null ? CodeVector.NONE : codes.getLong(index);
    DictionaryCache cache = code == CodeVector.NONE ? null : decoded;
    if (cache != null && cache.peek(code) instanceof Utf8View known) {
      return known;
    }
    byte[] bytes = column.getBinary(index);
    Utf8View view = Utf8View.wrap(bytes, 0, bytes.length);
    if (cache != null) {
      cache.put(code, view);
    }
    return view;
  }
}
