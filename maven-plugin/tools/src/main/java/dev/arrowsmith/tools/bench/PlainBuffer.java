package dev.arrowsmith.tools.bench;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/**
 * An aggregate's state as a buffer for Spark's Kryo, which by itself cannot store a record.
 *
 * <p>Public only because Spark's encoder and Kryo demand it.
 */
@DefaultSerializer(PlainBuffer.Storage.class)
public record PlainBuffer(Object state) {
  /** Kryo makes one of these before it meets any state, which is the time to teach it. */
  public static final class Storage extends Serializer<PlainBuffer> {
    public Storage(Kryo kryo) {
      kryo.addDefaultSerializer(Record.class, (unused, type) -> new Records(type));
      kryo.addDefaultSerializer(List.of().getClass().getSuperclass(), new ImmutableLists());
    }

    @Override
    public void write(Kryo kryo, Output out, PlainBuffer buffer) {
      kryo.writeClassAndObject(out, buffer.state());
    }

    @Override
    public PlainBuffer read(Kryo kryo, Input in, Class<PlainBuffer> type) {
      return new PlainBuffer(kryo.readClassAndObject(in));
    }
  }

  /** Records often hold these, and Kryo would try to add to them. */
  private static final class ImmutableLists extends CollectionSerializer {
    @Override
    @SuppressWarnings("rawtypes") // As Kryo declares it.
    protected Collection create(Kryo kryo, Input in, Class<Collection> type) {
      return new ArrayList<>();
    }
  }

  private static final class Records extends Serializer<Object> {
    private final List<MethodHandle> accessors = new ArrayList<>();
    private final MethodHandle constructor;

    Records(Class<?> type) {
      constructor = Failable.get(() -> Conversions.constructor(type));
      for (RecordComponent component : type.getRecordComponents()) {
        accessors.add(Failable.get(() -> Conversions.handle(component.getAccessor())));
      }
    }

    @Override
    public void write(Kryo kryo, Output out, Object record) {
      for (MethodHandle accessor : accessors) {
        kryo.writeClassAndObject(out, Failable.get(() -> accessor.invoke(record)));
      }
    }

    @Override
    public Object read(Kryo kryo, Input in, Class<Object> type) {
      Object[] values = new Object[accessors.size()];
      Arrays.setAll(values, i -> kryo.readClassAndObject(in));
      return Failable.get(() -> constructor.invoke(values));
    }
  }
}
