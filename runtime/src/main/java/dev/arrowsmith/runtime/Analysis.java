package dev.arrowsmith.runtime;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** What a table function's {@code analyze} method decides about one call. It is immutable. */
public final class Analysis {
  private final @Nullable String ddl;
  private final @Nullable Schema schema;
  private final List<String> keys;
  private final List<String> order;
  private final boolean single;

  private Analysis(
      @Nullable String ddl,
      @Nullable Schema schema,
      List<String> keys,
      List<String> order,
      boolean single) {
    if (single && !keys.isEmpty()) {
      throw new IllegalArgumentException("Ask for partitionBy or for singlePartition, not both");
    }
    this.ddl = ddl;
    this.schema = schema;
    this.keys = keys;
    this.order = order;
    this.single = single;
  }

  /** The output has these columns, such as {@code "word string, length int"}. */
  public static Analysis of(String ddl) {
    return new Analysis(requireNonNull(ddl), null, List.of(), List.of(), false);
  }

  /** The output has the columns of {@code schema}. */
  public static Analysis of(Schema schema) {
    return new Analysis(null, requireNonNull(schema), List.of(), List.of(), false);
  }

  /** Groups each table by these SQL expressions over its columns. */
  public Analysis partitionBy(String... expressions) {
    return new Analysis(ddl, schema, List.of(expressions), order, single);
  }

  /** Orders each group by these SQL expressions, such as {@code "time DESC NULLS LAST"}. */
  public Analysis orderBy(String... expressions) {
    return new Analysis(ddl, schema, keys, List.of(expressions), single);
  }

  /** Makes one group of each table. */
  public Analysis singlePartition() {
    return new Analysis(ddl, schema, keys, order, true);
  }

  /** The output's columns, if they were given as text. */
  public Optional<String> ddl() {
    return Optional.ofNullable(ddl);
  }

  /** The output's columns, if they were given as an Arrow schema. */
  public Optional<Schema> schema() {
    return Optional.ofNullable(schema);
  }

  public List<String> partitioning() {
    return keys;
  }

  public List<String> ordering() {
    return order;
  }

  public boolean isSinglePartition() {
    return single;
  }
}
