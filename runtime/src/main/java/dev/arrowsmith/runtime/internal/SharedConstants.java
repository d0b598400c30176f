package dev.arrowsmith.runtime.internal;

import dev.arrowsmith.runtime.spi.CallSite;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The values of {@code @Const(shared = true)} parameters. They live as long as their class. */
public final class SharedConstants {
  private static final ClassValue<Map<Key, Slot>> BY_TYPE =
      new PerClass<>(type -> new ConcurrentHashMap<>());

  private record Key(String factory, @Nullable Object constant) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && factory.equals(key.factory)
          && Objects.deepEquals(constant, key.constant);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(new Object[] {factory, constant});
    }
  }

  /** Has a lock of its own, so that loading one model does not hold up another. */
  private static final class Slot {
    private @Nullable Object value;

    synchronized Object get(CallSite.SetUp<?> setUp) throws Throwable {
      if (value == null) {
        value = setUp.build();
      }
      return value;
    }
  }

  private SharedConstants() {}

  @SuppressWarnings("unchecked") // A slot is filled only by the factory that its key names.
  public static <T> T get(
      Class<?> type, String factory, @Nullable Object constant, CallSite.SetUp<T> setUp)
      throws Throwable {
    Slot slot = BY_TYPE.get(type).computeIfAbsent(new Key(factory, constant), key -> new Slot());
    return (T) slot.get(setUp);
  }
}
