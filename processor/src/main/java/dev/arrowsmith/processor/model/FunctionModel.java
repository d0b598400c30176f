package dev.arrowsmith.processor.model;

/** One annotated method or class, valid and ready to be written. */
public interface FunctionModel {
  String sqlName();

  /** The method's name, or the class's with a lower-case first letter. */
  String javaName();

  /** The Javadoc as plain text. */
  String doc();
}
