package dev.arrowsmith.it.bench.workloads;

import dev.arrowsmith.examples.Medians;
import dev.arrowsmith.examples.WeightedMean;
import java.util.Arrays;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Spark's {@link Aggregator} around the method bodies that Arrowsmith runs, with mutable state. */
@SuppressWarnings("serial")
final class Aggregators {
  private Aggregators() {}

  static UserDefinedFunction weightedMean() {
    return functions.udaf(new Mean(), Encoders.tuple(Encoders.DOUBLE(), Encoders.DOUBLE()));
  }

  static UserDefinedFunction distinctWords() {
    return functions.udaf(new Words(), Encoders.STRING());
  }

  static UserDefinedFunction median() {
    return functions.udaf(new Median(), Encoders.DOUBLE());
  }

  /** The state is encoded once per group and task, so its encoder's speed hardly counts. */
  private abstract static class Typed<I, S, R> extends Aggregator<I, S, R> {
    private final Encoder<S> state;
    private final Encoder<R> result;

    Typed(Class<S> state, Encoder<R> result) {
      this.state = Encoders.kryo(state);
      this.result = result;
    }

    @Override
    public final Encoder<S> bufferEncoder() {
      return state;
    }

    @Override
    public final Encoder<R> outputEncoder() {
      return result;
    }
  }

  private static final class Mean extends Typed<Tuple2<Double, Double>, WeightedMean, Double> {
    Mean() {
      super(WeightedMean.class, Encoders.DOUBLE());
    }

    @Override
    public WeightedMean zero() {
      return new WeightedMean();
    }

    @Override
    public WeightedMean reduce(WeightedMean state, Tuple2<Double, Double> row) {
      state.add(row._1(), row._2());
      return state;
    }

    @Override
    public WeightedMean merge(WeightedMean state, WeightedMean other) {
      state.merge(other);
      return state;
    }

    @Override
    public @Nullable Double finish(WeightedMean state) {
      return state.result();
    }
  }

  private static final class Words extends Typed<String, DistinctWords, Long> {
    Words() {
      super(DistinctWords.class, Encoders.LONG());
    }

    @Override
    public DistinctWords zero() {
      return new DistinctWords();
    }

    @Override
    public DistinctWords reduce(DistinctWords state, String word) {
      state.add(word);
      return state;
    }

    @Override
    public DistinctWords merge(DistinctWords state, DistinctWords other) {
      state.merge(other);
      return state;
    }

    @Override
    public Long finish(DistinctWords state) {
      return state.result();
    }
  }

  /** A growing array without boxes. Kryo needs it to be public. */
  public static final class Doubles {
    private double[] values = new double[8];
    private int size;

    void reserve(int more) {
      if (size + more > values.length) {
        values = Arrays.copyOf(values, Math.max(size + more, size * 2));
      }
    }
  }

  private static final class Median extends Typed<Double, Doubles, Double> {
    Median() {
      super(Doubles.class, Encoders.DOUBLE());
    }

    @Override
    public Doubles zero() {
      return new Doubles();
    }

    @Override
    public Doubles reduce(Doubles state, Double value) {
      state.reserve(1);
      state.values[state.size++] = value;
      return state;
    }

    @Override
    public Doubles merge(Doubles state, Doubles other) {
      state.reserve(other.size);
      System.arraycopy(other.values, 0, state.values, state.size, other.size);
      state.size += other.size;
      return state;
    }

    @Override
    public @Nullable Double finish(Doubles state) {
      return Medians.midValue(Arrays.copyOf(state.values, state.size));
    }
  }
}
