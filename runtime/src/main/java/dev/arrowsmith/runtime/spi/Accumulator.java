package dev.arrowsmith.runtime.spi;

/**
 * One group of a mergeable aggregate, outside Spark.
 *
 * @param <S> the user's class
 */
public abstract class Accumulator<S> extends AggregateKernel {
  protected final S state;
  private final StateType<S> type;

  protected Accumulator(Signature signature, StateType<S> type, CallSite site) {
    super(signature, site);
    this.type = type;
    this.state = type.create(site);
  }

  /** Takes in the rows that {@code other} has seen, and leaves it as it is. */
  public final void merge(Accumulator<S> other) {
    // The user's merge may keep or empty parts of its argument, so it gets a copy.
    merge(other.toBytes());
  }

  /** Takes in what {@link #toBytes} has stored, in this JVM or another. */
  public final void merge(byte[] stored) {
    site.requireOpen();
    type.merge(state, type.load(stored, site), site);
  }

  /** The state in its stored form. */
  public final byte[] toBytes() {
    return type.save(state, site);
  }
}
