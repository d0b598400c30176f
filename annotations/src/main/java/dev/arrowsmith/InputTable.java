package dev.arrowsmith;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the parameter of a table function that receives a {@code TABLE(...)} argument. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface InputTable {
  /** Allows a call with no partitioning clause, in which the rows of a task form one group. */
  boolean perTask() default false;

  /** Makes a {@code VectorSchemaRoot} hold a whole group instead of one batch. */
  boolean whole() default false;
}
