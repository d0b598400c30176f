package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;

/** A SQL type without its parameters. The names are those of the runtime's {@code ValueType}. */
public enum SqlKind {
  BOOLEAN("BitVector", TypeName.BOOLEAN),
  TINYINT("TinyIntVector", TypeName.BYTE),
  SMALLINT("SmallIntVector", TypeName.SHORT),
  INT("IntVector", TypeName.INT),
  BIGINT("BigIntVector", TypeName.LONG),
  FLOAT("Float4Vector", TypeName.FLOAT),
  DOUBLE("Float8Vector", TypeName.DOUBLE),
  STRING("VarCharVector", ClassName.OBJECT),
  BINARY("VarBinaryVector", ClassName.OBJECT),
  LARGE_STRING("LargeVarCharVector", ClassName.OBJECT),
  LARGE_BINARY("LargeVarBinaryVector", ClassName.OBJECT),
  DECIMAL("DecimalVector", ClassName.OBJECT),
  DATE("DateDayVector", TypeName.INT),
  TIMESTAMP("TimeStampMicroTZVector", TypeName.LONG),
  TIMESTAMP_NTZ("TimeStampMicroVector", TypeName.LONG),
  DAY_TIME_INTERVAL("DurationVector", TypeName.LONG),
  YEAR_MONTH_INTERVAL("IntervalYearVector", TypeName.INT),
  ARRAY("complex.ListVector", ClassName.OBJECT),
  MAP("complex.MapVector", ClassName.OBJECT),
  STRUCT("complex.StructVector", ClassName.OBJECT);

  private final String vector;

  @SuppressWarnings("ImmutableEnumChecker") // TypeName is immutable, but not annotated so.
  private final TypeName stored;

  SqlKind(String vector, TypeName stored) {
    this.vector = "org.apache.arrow.vector." + vector;
    this.stored = stored;
  }

  /** The Arrow vector that holds this type. */
  public ClassName vector() {
    return ClassName.bestGuess(vector);
  }

  /** The primitive that both Arrow and Spark store a value as, or else {@code Object}. */
  public TypeName stored() {
    return stored;
  }

  /** Whether the kind alone is a whole type. */
  public boolean isComplete() {
    return this != DECIMAL && this != ARRAY && this != MAP && this != STRUCT;
  }

  /** The kind that SQL sees, to which the width of Arrow's offsets means nothing. */
  public SqlKind inSql() {
    return switch (this) {
      case LARGE_STRING -> STRING;
      case LARGE_BINARY -> BINARY;
      default -> this;
    };
  }
}
