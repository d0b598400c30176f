package dev.arrowsmith.spark.internal.table;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * A call on one or two tables.
 *
 * @param key gives the {@code @Key} parameter its value from a row of keys
 */
public record GroupSpec(TableCall call, List<TableLayout> layouts, @Nullable Expression key)
    implements Serializable {}
