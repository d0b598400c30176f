package dev.arrowsmith.runtime.spi;

import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.MemoryUtil;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;

/** Checks a vector's type, sizes and offsets, so that a reader may use its memory unchecked. */
final class VectorInspection {
  private VectorInspection() {}

  static VectorReader reader(FieldVector vector, ValueType type, int rows, String name) {
    Kind kind = type.kind();
    if (!ArrowFields.stores(vector.getField(), type)) {
      throw new IllegalArgumentException(
          "%s must be an Arrow %s vector without a dictionary, but is %s"
              .formatted(name, ArrowFields.expected(type), vector.getField()));
    }
    if (vector.getValueCount() < rows) {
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
    for (int i = 0; i < children.length; i++) {
      Member member = type.members().get(i);
      FieldVector child = child(vector, kind, i, member, name);
      children[i] = reader(child, member.type(), (int) extent, name + "." + member.name());
    }
    return new VectorReader(kind, rows, scale, validity, offsets, data, children);
  }

  private static FieldVector child(
      FieldVector vector, Kind kind, int index, Member member, String name) {
    List<FieldVector> children = vector.getChildrenFromFields();
    if (kind != Kind.STRUCT) {
      List<FieldVector> parts =
          kind == Kind.MAP ? children.get(0).getChildrenFromFields() : children;
      if (index >= parts.size()) {
        throw malformed(name, "it has no " + member.name() + " vector");
      }
      return parts.get(index);
    }
    List<String> names = children.stream().map(FieldVector::getName).toList();
    int[] found = NameMatching.find(names, member.name(), member.javaName(), true);
    if (found.length == 0) {
      found = NameMatching.find(names, member.name(), member.javaName(), false);
    }
    if (found.length != 1) {
      throw new IllegalArgumentException(
          "%s must have exactly one field %s, but has %s".formatted(name, member.name(), names));
    }
    return children.get(found[0]);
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
