package dev.arrowsmith.spark.internal.binding;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Makes the expression for a call whose arguments are resolved. Equal builders build alike. */
public interface CallBuilder extends Serializable {
  /** Throws an analysis error if the arguments do not fit. */
  Expression build(String name, List<Expression> arguments);

  /** Whether the call can also run on a Spark whose internals differ from those that we know. */
  default boolean hasPlainForm() {
    return false;
  }
}
