package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an aggregate function of a class with {@code add}, {@code merge} and {@code result}
 * methods, or of a static method that takes each column of a whole group.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ArrowUdaf {
  /** The SQL name. By default, the class's or method's name in snake_case. */
  String name() default "";
}
