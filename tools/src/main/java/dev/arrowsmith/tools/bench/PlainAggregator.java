package dev.arrowsmith.tools.bench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A user's aggregate class as the buffer of Spark's own {@code Aggregator}. */
final class PlainAggregator extends Aggregator<Row, Object, Row> {
  /** The field of the output that holds the result. */
  static final String RESULT = "result";

  private static final long serialVersionUID = 1L;

  private final Class<?> state;
  private final PlainCall add;
  private final StructType output;
  private transient @Nullable Steps steps;

  private record Steps(MethodHandle create, MethodHandle merge, MethodHandle result) {}

  PlainAggregator(Class<?> state, PlainCall add, DataType result) {
    this.state = state;
    this.add = add;
    this.output = new StructType().add(RESULT, result);
    this.steps = steps();
  }

  private Steps steps() {
    if (steps == null) {
      try {
        Method result = state.getDeclaredMethod("result");
        steps =
            new Steps(
                MethodHandles.privateLookupIn(state, MethodHandles.lookup())
                    .findConstructor(state, MethodType.methodType(void.class)),
                Conversions.handle(state.getDeclaredMethod("merge", state)),
                Conversions.toSpark(
                    Conversions.handle(result).asType(MethodType.genericMethodType(1)),
                    result.getGenericReturnType()));
      } catch (ReflectiveOperationException inherited) {
        throw new NoPlainForm("it inherits merge or result");
      }
    }
    return steps;
  }

  @Override
  public Object zero() {
    try {
      return steps().create().invoke();
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  @Override
  public Object reduce(Object buffer, Row row) {
    add.call(buffer, at(row, 0), at(row, 1), at(row, 2), at(row, 3), at(row, 4));
    return buffer;
  }

  private static @Nullable Object at(Row row, int index) {
    return index < row.size() ? row.get(index) : null;
  }

  @Override
  public Object merge(Object buffer, Object other) {
    try {
      steps().merge().invoke(buffer, other);
      return buffer;
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  @Override
  public Row finish(Object buffer) {
    try {
      return RowFactory.create(new Object[] {steps().result().invoke(buffer)});
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  @Override
  public Encoder<Object> bufferEncoder() {
    return Encoders.kryo(Object.class);
  }

  @Override
  public Encoder<Row> outputEncoder() {
    return Encoders.row(output);
  }
}
