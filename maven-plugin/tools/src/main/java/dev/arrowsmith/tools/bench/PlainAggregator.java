package dev.arrowsmith.tools.bench;

import dev.arrowsmith.tools.Catalog;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** A user's aggregate class as the buffer of Spark's own {@code Aggregator}. */
final class PlainAggregator extends Aggregator<Row, PlainBuffer, Row> {
  /** The field of the output that holds the result. */
  static final String RESULT = "result";

  private static final long serialVersionUID = 1L;

  private final Class<?> state;
  private final PlainCall add;
  private final StructType output;
  private transient @Nullable Steps steps;

  private record Steps(
      MethodHandle merge, MethodHandle result, Function1<Object, Object> toScala) {}

  PlainAggregator(Class<?> state, PlainCall add, DataType result) {
    this.state = state;
    this.add = add;
    this.output = new StructType().add(RESULT, result);
    this.steps = steps();
  }

  private Steps steps() {
    if (steps == null) {
      try {
        Method result = method("result", 0);
        steps =
            new Steps(
                Conversions.handle(method("merge", 1)),
                Conversions.toSpark(
                    Conversions.handle(result).asType(MethodType.genericMethodType(1)),
                    Catalog.asSeenBy(state, result, result.getGenericReturnType())),
                // An encoder, unlike a UDF, takes none of Java's collections.
                CatalystTypeConverters.createToCatalystConverter(output)
                    .andThen(CatalystTypeConverters.createToScalaConverter(output)));
      } catch (ReflectiveOperationException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return steps;
  }

  private Method method(String name, int parameters) {
    return Catalog.findMethod(state, name, parameters)
        .orElseThrow(() -> new NoPlainForm("it has no single method " + name));
  }

  @Override
  public PlainBuffer zero() {
    return new PlainBuffer(Failable.get(() -> Conversions.newInstance(state)));
  }

  @Override
  public PlainBuffer reduce(PlainBuffer buffer, Row row) {
    add.call(buffer.state(), at(row, 0), at(row, 1), at(row, 2), at(row, 3), at(row, 4));
    return buffer;
  }

  private static @Nullable Object at(Row row, int index) {
    return index < row.size() ? row.get(index) : null;
  }

  @Override
  public PlainBuffer merge(PlainBuffer buffer, PlainBuffer other) {
    Failable.run(() -> steps().merge().invoke(buffer.state(), other.state()));
    return buffer;
  }

  @Override
  public Row finish(PlainBuffer buffer) {
    Object[] result = {Failable.get(() -> steps().result().invoke(buffer.state()))};
    return (Row) steps().toScala().apply(RowFactory.create(result));
  }

  @Override
  public Encoder<PlainBuffer> bufferEncoder() {
    return Encoders.kryo(PlainBuffer.class);
  }

  @Override
  public Encoder<Row> outputEncoder() {
    return Encoders.row(output);
  }
}
