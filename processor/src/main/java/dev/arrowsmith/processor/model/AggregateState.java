package dev.arrowsmith.processor.model;

import java.util.List;

/**
 * What an aggregate class keeps between rows.
 *
 * @param layout the text from which the stored form's fingerprint is taken
 * @param fields in the order in which they are stored; none if the class stores itself
 */
public record AggregateState(String layout, Storage storage, List<Field> fields) {
  /** Where the state lives, and how it is stored. */
  public enum Storage {
    /** In Spark's own buffer, a slot per field. */
    PRIMITIVE,
    /** In an object, stored field by field. */
    FIELDS,
    /** In an object that has {@code toBytes} and {@code fromBytes}. */
    OWN_BYTES
  }

  /**
   * One field.
   *
   * @param depth how many superclasses up it is declared
   * @param isHidden whether generated code cannot simply assign it
   */
  public record Field(String name, StateValue value, int depth, boolean isHidden) {}
}
