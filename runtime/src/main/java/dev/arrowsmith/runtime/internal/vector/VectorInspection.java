package dev.arrowsmith.runtime.internal.vector;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import dev.arrowsmith.runtime.spi.VectorReader;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.MemoryUtil;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;

/** Checks a vector's type, sizes and offsets, so that a reader may use its memory unchecked. */
public final class VectorInspection {
  private VectorInspection() {}

  /** Checks that each vector has its parameter's type and {@code rows} values. */
  public static VectorReader[] arguments(Signature signature, int rows, FieldVector[] vectors) {
    ArrowAccess.require();
    if (rows < 0) {
      throw new IllegalArgumentException(signature.name() + " was asked for " + rows + " rows");
    }
    List<Parameter> columns = signature.columns();
    VectorReader[] readers = new VectorReader[vectors.length];
    for (int i = 0; i < vectors.length; i++) {
      Parameter column = columns.get(Math.min(i, columns.size() - 1));
      requireOpen(vectors[i], column.javaName());
      if (vectors[i].getValueCount() != rows) {
        throw new IllegalArgumentException(
            "The vectors given to %s differ in length: %s has %s values and %s has %s"
                .formatted(
                    signature.name(),
                    columns.get(0).javaName(),
                    rows,
                    column.javaName(),
                    vectors[i].getValueCount()));
      }
      readers[i] = reader(vectors[i], signature.valueType(column), rows, column.javaName());
    }
    return readers;
  }

  public static void requireOpen(FieldVector vector, String name) {
    if (ClosedVectors.isClosed(vector)) {
      throw malformed(name, "it has given up its buffers");
    }
  }

  public static VectorReader reader(FieldVector vector, ValueType declared, int rows, String name) {
    ValueType type = declared.layout();
    Kind kind = type.kind();
    if (kind == Kind.ANY) {
      // Only the function reads an untyped vector, through Arrow's own methods.
      return new VectorReader(kind, rows, 0, 0, 0, 0, new VectorReader[0]);
    }
    if (!ArrowFields.stores(vector.getField(), type)) {
      throw new IllegalArgumentException(
          "%s must be an Arrow %s vector without a dictionary, but is %s"
              .formatted(name, ArrowFields.expected(type), vector.getField()));
    }
    if (rows < 0 || vector.getValueCount() < rows) {
      throw malformed(name, "it has " + vector.getValueCount() + " values of " + rows);
    }
    long validity = address(vector.getValidityBuffer(), Kind.BOOLEAN.valueBytes(rows), name);
    long offsets = 0;
    long extent = rows;
    if (kind.offsetBytes > 0 && rows > 0) {
      offsets = address(vector.getOffsetBuffer(), (rows + 1L) * kind.offsetBytes, name);
      extent = lastOffset(offsets, rows, kind, name);
    }
    long data = 0;
    if (kind.isFixedWidth() || kind.holdsBytes()) {
      long bytes = kind.holdsBytes() ? extent : kind.valueBytes(rows);
      data = address(vector.getDataBuffer(), bytes, name);
    }
    int scale = vector instanceof DecimalVector decimals ? decimals.getScale() : 0;
    VectorReader[] children = new VectorReader[type.members().size()];
    List<FieldVector> members = children.length == 0 ? List.of() : members(vector, type, name);
    for (int i = 0; i < children.length; i++) {
      Member member = type.members().get(i);
      children[i] = reader(members.get(i), member.type(), (int) extent, name + "." + member.name());
    }
    return new VectorReader(kind, rows, scale, validity, offsets, data, children);
  }

  /** The vectors of a nested type's members, in their order. */
  private static List<FieldVector> members(FieldVector vector, ValueType type, String name) {
    List<FieldVector> children = vector.getChildrenFromFields();
    if (type.kind() == Kind.STRUCT) {
      return fields(children, type.members(), name);
    }
    List<FieldVector> parts =
        type.kind() == Kind.MAP && !children.isEmpty()
            ? children.get(0).getChildrenFromFields()
            : children;
    if (parts.size() < type.members().size()) {
      throw malformed(name, "it has no " + type.members().get(parts.size()).name() + " vector");
    }
    return parts;
  }

  private static List<FieldVector> fields(
      List<FieldVector> children, List<Member> wanted, String name) {
    List<String> names = children.stream().map(FieldVector::getName).toList();
    return Schemas.hasNames(wanted, names)
        ? children
        : wanted.stream()
            .map(member -> children.get(Schemas.required(names, member, name, "field")))
            .toList();
  }

  private static long lastOffset(long offsets, int rows, Kind kind, String name) {
    long previous = 0;
    for (long i = 0; i <= rows; i++) {
      long offset =
          kind.offsetBytes == Long.BYTES
              ? MemoryUtil.getLong(offsets + i * Long.BYTES)
              : MemoryUtil.getInt(offsets + i * Integer.BYTES);
      if (offset < previous) {
        throw malformed(name, "offset " + i + " is lower than the one before");
      }
      previous = offset;
    }
    return previous;
  }

  private static long address(ArrowBuf buffer, long bytes, String name) {
    if (buffer.capacity() < bytes) {
      throw malformed(name, "a buffer has " + buffer.capacity() + " bytes of " + bytes);
    }
    if (bytes > 0 && buffer.refCnt() <= 0) {
      throw malformed(name, "a buffer has been released");
    }
    return buffer.memoryAddress();
  }

  private static IllegalArgumentException malformed(String name, String problem) {
    return new IllegalArgumentException(
        "The vector " + name + " is malformed or closed: " + problem);
  }
}
