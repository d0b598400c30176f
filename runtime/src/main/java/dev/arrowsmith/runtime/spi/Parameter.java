package dev.arrowsmith.runtime.spi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One SQL parameter of a function.
 *
 * @param type for a variadic parameter, the type of each argument
 * @param defaultSql the SQL literal that stands in for a missing argument
 */
public record Parameter(
    String name,
    String javaName,
    ValueType type,
    boolean isNullable,
    boolean isConstant,
    boolean isVariadic,
    @Nullable String defaultSql)
    implements Serializable {

  public static Parameter of(String name, String javaName, ValueType type) {
    return new Parameter(name, javaName, type, false, false, false, null);
  }

  /** Receives NULL, which otherwise skips the call. */
  public Parameter nullable() {
    return new Parameter(name, javaName, type, true, isConstant, isVariadic, defaultSql);
  }

  public Parameter constant() {
    return new Parameter(name, javaName, type, isNullable, true, isVariadic, defaultSql);
  }

  public Parameter variadic() {
    return new Parameter(name, javaName, type, isNullable, isConstant, true, defaultSql);
  }

  public Parameter withDefault(String sql) {
    return new Parameter(name, javaName, type, isNullable, isConstant, isVariadic, sql);
  }

  /** The parameter as a signature shows it. */
  @Override
  public String toString() {
    return ValueType.quoted(name)
        + (isConstant ? " CONSTANT " : " ")
        + type
        + (isVariadic ? "..." : "")
        + (defaultSql == null ? "" : " DEFAULT " + defaultSql);
  }
}
