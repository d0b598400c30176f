package dev.arrowsmith.spark.internal.generic;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.AnyValue;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering$;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataType$;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The Spark type that a variable has in one call. */
public final class ActualType implements AnyValue.Type {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // Each of Spark's types is.
  private final DataType type;

  private final String timeZone;
  private final boolean hasOrder;
  private transient volatile @Nullable Comparator<Object> order;
  private transient volatile @Nullable StoredForm form;
  private transient @Nullable UnsafeProjection encoder;
  private transient @Nullable Cast toText;

  /** Timestamps are shown in {@code timeZone}. */
  public ActualType(DataType type, String timeZone) {
    this.type = type;
    this.timeZone = timeZone;
    this.hasOrder = RowOrdering$.MODULE$.isOrderable(type);
  }

  private StoredForm form() {
    StoredForm known = form;
    if (known == null) {
      known = new StoredForm(type);
      form = known;
    }
    return known;
  }

  /** A slot that is not NULL. The value may point into memory that Spark uses again. */
  public Object read(SpecializedGetters from, int index) {
    return form().read(from, index);
  }

  /** A value that lasts. */
  public Object copy(Object stored) {
    return form().copy(stored);
  }

  @Override
  public boolean hasOrder() {
    return hasOrder;
  }

  @Override
  public DataType engineType() {
    return type;
  }

  @Override
  public boolean holds(AnyValue.Type other) {
    return DataType$.MODULE$.equalsIgnoreCompatibleNullability((DataType) other.engineType(), type);
  }

  @Override
  public Object key(Object stored) {
    return form().key(stored);
  }

  @Override
  public int compare(Object left, Object right) {
    Comparator<Object> known = order;
    if (known == null) {
      known = TypeUtils.getInterpretedOrdering(type);
      order = known;
    }
    return known.compare(left, right);
  }

  @Override
  public synchronized String text(Object stored) {
    if (toText == null) {
      toText =
          new Cast(
              new BoundReference(0, type, false),
              DataTypes.StringType,
              Option.apply(timeZone),
              EvalMode.LEGACY());
    }
    return String.valueOf(toText.eval(new GenericInternalRow(new Object[] {stored})));
  }

  @Override
  public synchronized byte[] toBytes(Object stored) {
    if (encoder == null) {
      encoder = UnsafeProjection.create(new DataType[] {type});
    }
    return encoder.apply(new GenericInternalRow(new Object[] {stored})).copy().getBytes();
  }

  @Override
  public Object fromBytes(byte[] bytes) {
    UnsafeRow row = new UnsafeRow(1);
    row.pointTo(bytes, bytes.length);
    return form().read(row, 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ActualType actual
        && type.equals(actual.type)
        && timeZone.equals(actual.timeZone);
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }

  /** Checkpoints hold a hash of this text. Spark's own has comments, and not every NOT NULL. */
  @Override
  public String toString() {
    return describe(type, true);
  }

  private static String describe(DataType type, boolean nullable) {
    String text;
    if (type instanceof ArrayType array) {
      text = "ARRAY<" + describe(array.elementType(), array.containsNull()) + ">";
    } else if (type instanceof MapType map) {
      text =
          "MAP<%s, %s>"
              .formatted(
                  describe(map.keyType(), true),
                  describe(map.valueType(), map.valueContainsNull()));
    } else if (type instanceof StructType struct) {
      text =
          Stream.of(struct.fields())
              .map(field -> field.name() + ": " + describe(field.dataType(), field.nullable()))
              .collect(joining(", ", "STRUCT<", ">"));
    } else if (type instanceof UserDefinedType<?> custom) {
      text = custom.getClass().getName() + "<" + describe(custom.sqlType(), true) + ">";
    } else {
      text = type.sql();
    }
    return nullable ? text : text + " NOT NULL";
  }
}
