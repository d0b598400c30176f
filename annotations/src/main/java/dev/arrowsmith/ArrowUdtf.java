package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a table function of a method, or of a class with an {@code eval} method. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ArrowUdtf {
  /** The SQL name. By default, the class's or method's name in snake_case. */
  String name() default "";

  /** Whether results may be reused. */
  Volatility volatility() default Volatility.INFERRED;
}
