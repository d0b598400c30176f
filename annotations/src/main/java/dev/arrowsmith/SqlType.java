package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the SQL type where the Java type leaves it open: a decimal's precision, or the contents of
 * a nested Arrow vector or a batch. On a method it describes the result.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({
  ElementType.METHOD,
  ElementType.PARAMETER,
  ElementType.RECORD_COMPONENT,
  ElementType.FIELD
})
public @interface SqlType {
  /** The type in Spark's DDL, such as {@code decimal(10,2)} or {@code array<int>}. */
  String value();
}
