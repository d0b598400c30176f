package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Replaces the SQL name of a parameter, a record's component or a bean's property. */
@Documented
@Retention(RetentionPolicy.CLASS)
// METHOD copies it to a record's accessor, where javac finds it in a class file too.
@Target({
  ElementType.PARAMETER,
  ElementType.RECORD_COMPONENT,
  ElementType.METHOD,
  ElementType.FIELD
})
public @interface SqlName {
  /** The SQL name. */
  String value();
}
