package dev.arrowsmith.tools.bench;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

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
    private final Method[] accessors;
    private final Constructor<?> constructor;

    Records(Class<?> type) {
      accessors =
          Stream.of(type.getRecordComponents())
              .map(RecordComponent::getAccessor)
              .toArray(Method[]::new);
      try {
        constructor =
            type.getDeclaredConstructor(
                Stream.of(accessors).map(Method::getReturnType).toArray(Class<?>[]::new));
      } catch (NoSuchMethodException impossible) {
        throw new IllegalStateException(impossible);
      }
      AccessibleObject.setAccessible(accessors, true);
      constructor.setAccessible(true);
    }

    @Override
    public void write(Kryo kryo, Output out, Object record) {
      try {
        for (Method accessor : accessors) {
          kryo.writeClassAndObject(out, accessor.invoke(record));
        }
      } catch (ReflectiveOperationException failure) {
        throw new KryoException(failure);
      }
    }

    @Override
    public Object read(Kryo kryo, Input in, Class<Object> type) {
      Object[] values = new Object[accessors.length];
      Arrays.setAll(values, i -> kryo.readClassAndObject(in));
      try {
        return constructor.newInstance(values);
      } catch (ReflectiveOperationException failure) {
        throw new KryoException(failure);
      }
    }
  }
}
