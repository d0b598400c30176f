package dev.arrowsmith.it.support;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.unsafe.types.VariantVal;

/** Turns what Spark collects into plain Java values that compare by content. */
public final class Results {
  private Results() {}

  /** Rows and arrays become lists, maps become maps, variants JSON, and bytes a buffer. */
  public static Object plain(Object value) {
    if (value instanceof Row row) {
      return plain(row.toSeq());
    } else if (value instanceof VariantVal variant) {
      return variant.toString();
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      map.foreach(entry -> entries.put(plain(entry._1()), plain(entry._2())));
      return entries;
    } else if (value instanceof scala.collection.Iterable<?> elements) {
      List<Object> list = new ArrayList<>();
      elements.foreach(element -> list.add(plain(element)));
      return list;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** Every row as a list, in order. */
  public static List<Object> rows(Dataset<Row> result) {
    return result.collectAsList().stream().map(Results::plain).toList();
  }

  /** A list that may hold nulls. */
  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }
}
