package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the functions of this class, and of the classes nested in it or derived from it, take and
 * return types that SQL does not know.
 *
 * <p>A static method {@code T fromSql(S)} makes {@code T} usable in arguments, and {@code S
 * toSql(T)} in results, where {@code S} is a type that SQL knows. Neither is called with null.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface SqlConverters {
  /** The classes that have the {@code fromSql} and {@code toSql} methods. */
  Class<?>[] value();
}
