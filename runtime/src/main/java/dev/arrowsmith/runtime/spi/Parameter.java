package dev.arrowsmith.runtime.spi;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One SQL parameter of a function.
 *
 * @param type for a variadic parameter, the type of each argument; for a table, a struct of the
 *     columns that it declares
 * @param defaultSql the SQL literal that stands in for a missing argument
 */
public record Parameter(
    String name,
    String javaName,
    ValueType type,
    boolean isNullable,
    boolean isConstant,
    boolean isVariadic,
    boolean isTable,
    @Nullable String defaultSql)
    implements Serializable {

  public static Parameter of(String name, String javaName, ValueType type) {
    return new Parameter(name, javaName, type, false, false, false, false, null);
  }

  /** Receives NULL, which otherwise skips the call. */
  public Parameter nullable() {
    return new Parameter(name, javaName, type, true, isConstant, isVariadic, isTable, defaultSql);
  }

  public Parameter constant() {
    return new Parameter(name, javaName, type, isNullable, true, isVariadic, isTable, defaultSql);
  }

  public Parameter variadic() {
    return new Parameter(name, javaName, type, isNullable, isConstant, true, isTable, defaultSql);
  }

  Parameter table() {
    return new Parameter(
        name, javaName, type, isNullable, isConstant, isVariadic, true, defaultSql);
  }

  public Parameter withDefault(String sql) {
    return new Parameter(name, javaName, type, isNullable, isConstant, isVariadic, isTable, sql);
  }

  public Parameter withType(ValueType other) {
    return new Parameter(
        name, javaName, other, isNullable, isConstant, isVariadic, isTable, defaultSql);
  }

  /** This parameter in a call whose variables have these types. */
  public Parameter bind(Map<String, AnyValue.Type> types) {
    return withType(type.bind(types));
  }

  /** The parameter as a signature shows it. */
  @Override
  public String toString() {
    return ValueType.quoted(name)
        + (isConstant ? " CONSTANT " : " ")
        + (isTable ? TableSignature.describe(type) : type)
        + (isVariadic ? "..." : "")
        + (defaultSql == null ? "" : " DEFAULT " + defaultSql);
  }
}
