package dev.arrowsmith.spark.internal.scalar;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.runtime.AbstractFunction1;

/** A call on the objects that Spark gives its own UDFs, and takes back from them. */
@SuppressWarnings("serial")
public final class PlainUdf extends AbstractFunction1<Row, @Nullable Object>
    implements Serializable {
  private final Expression boundCall;
  private final StructType arguments;
  private transient @Nullable Function1<Object, Object> toStored;

  PlainUdf(Expression boundCall, StructType arguments) {
    this.boundCall = boundCall;
    this.arguments = arguments;
  }

  /**
   * For a Spark whose internals are not those that we know. The arguments travel as one struct,
   * which serves any number of them.
   */
  public static Expression of(ScalarCall call) {
    List<Expression> fields = new ArrayList<>();
    List<Expression> bound = new ArrayList<>(Trees.children(call));
    // Constants go along too, so that the optimizer fills in the query's time and user.
    for (int position = 0; position < bound.size(); position++) {
      bound.set(
          position, new BoundReference(fields.size() / 2, call.child(position).dataType(), true));
      fields.add(Literal$.MODULE$.apply(call.signature().parameterAt(position).name() + position));
      fields.add(call.child(position));
    }
    CreateNamedStruct struct = new CreateNamedStruct(Scala.seq(fields));
    Expression boundCall = call.withNewChildren(Scala.seq(bound));
    return new ScalaUDF(
        new PlainUdf(boundCall, struct.dataType()),
        call.dataType(),
        Scala.seqOf(struct),
        Scala.seqOf(),
        Option.empty(),
        Option.apply(call.name()),
        true,
        call.volatility() != Volatility.VOLATILE);
  }

  @Override
  public synchronized @Nullable Object apply(Row row) {
    if (toStored == null) {
      toStored = CatalystTypeConverters.createToCatalystConverter(arguments);
    }
    return ExternalValues.fromStored(
        boundCall.eval((InternalRow) toStored.apply(row)), boundCall.dataType());
  }
}
