package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.internal.Containers;
import dev.arrowsmith.runtime.internal.StateLayout;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes, merges and stores the instances of one aggregate class.
 *
 * @param <S> the user's class
 */
public abstract class StateType<S> {
  private static final int USUAL_BYTES = 120;

  private final StateLayout layout;
  private volatile Containers.@Nullable Sample sample;

  protected StateType(String layout) {
    this.layout = new StateLayout(layout);
  }

  protected abstract S construct() throws Throwable;

  protected abstract void combine(S state, S other) throws Throwable;

  protected abstract void write(S state, StateOutput out) throws Throwable;

  protected abstract S read(StateInput in) throws Throwable;

  public final StateLayout layout() {
    return layout;
  }

  public final S create(CallSite site) {
    try {
      return construct();
    } catch (Throwable cause) {
      throw site.failure(cause);
    }
  }

  public final void merge(S state, S other, CallSite site) {
    try {
      combine(state, other);
    } catch (Throwable cause) {
      throw site.failure(cause);
    }
  }

  public final byte[] save(S state, CallSite site) {
    try {
      StateOutput out =
          new StateOutput(
              site.bound(layout), USUAL_BYTES, site.variables(), () -> sample(site).hasAliases());
      write(state, out);
      return out.toBytes();
    } catch (Throwable cause) {
      throw site.failure(cause);
    }
  }

  private Containers.Sample sample(CallSite site) {
    Containers.Sample known = sample;
    if (known == null) {
      known = Containers.Sample.of(create(site));
      sample = known;
    }
    return known;
  }

  public final S load(byte[] bytes, CallSite site) {
    Containers containers = new Containers(() -> sample(site), new BitSet(0));
    S state = load(bytes, site, containers);
    BitSet aliases = containers.equalAliases();
    return aliases.isEmpty()
        ? state
        : load(bytes, site, new Containers(() -> sample(site), aliases));
  }

  private S load(byte[] bytes, CallSite site, Containers containers) {
    StateInput in = new StateInput(bytes, site.bound(layout), site, containers);
    try {
      S state = requireNonNull(read(in), "fromBytes returned null");
      in.finish();
      return state;
    } catch (Throwable cause) {
      throw site.failure(cause);
    }
  }
}
