package dev.arrowsmith.processor.diagnostic;

/** The errors of {@code @ArrowUdtf} methods and classes. */
public enum TableMessage implements Message {
  EVAL_METHOD(
      "A table function class needs exactly one method named eval, but has %s. Keep one, and give other forms their own class."),
  REPEATED_METHOD("A table function class may have only one method named %s. Rename the others."),
  NO_OUTPUT(
      "A table function must emit rows. Return a Stream, Iterator or Iterable of records, or take a last parameter Consumer<R> or BatchSink."),
  BAD_OUTPUT(
      "%s cannot carry rows. Use a Stream, Iterator, Iterable or Consumer of a record with components or of Object[], or for batches a BatchSink or a Stream of VectorSchemaRoot."),
  OUTPUT_NOT_LAST(
      "%s receives the output, so it must be the last parameter of a void method. Move it, and return nothing."),
  OUTPUTS_DIFFER("terminate emits %s, but eval emits %s. Make them agree."),
  NO_SCHEMA(
      "The output's columns are unknown. Add @SqlType(\"x int, y int\") to the method or its sink, or make this a class with a static analyze method."),
  NOT_COLUMNS(
      "@SqlType says %s, but a table has columns. Name each, as in @SqlType(\"x int, y int\")."),
  BAD_TABLE(
      "%s cannot receive a table. Use a record R, Iterator<R>, List<R>, VectorSchemaRoot or Iterator<VectorSchemaRoot>."),
  UNMARKED_TABLE("%s would receive a table. Mark it @InputTable."),
  WHOLE_NEEDS_BATCH(
      "whole = true applies to a VectorSchemaRoot. Remove it; a List<R> holds a whole group of records."),
  TOO_MANY_TABLES("A table function takes at most two tables. Join the others in SQL."),
  COGROUP_FORM(
      "Two tables are matched group by group, so %s must take a group. Use an Iterator, a List, or @InputTable(whole = true)."),
  COGROUP_PER_TASK(
      "Two tables are matched by key, which tasks do not have. Remove perTask = true."),
  VECTOR_BESIDE_TABLE("%s stands beside a table, so it is a constant. Make it a plain value."),
  VALUE_BESIDE_VECTOR(
      "%s is a single value, but the method sees a batch. Make it an Arrow vector, or mark it @Const."),
  VECTOR_VARARGS("A table function cannot take varargs of vectors. Take one ListVector."),
  VECTORS_NEED_BATCHES(
      "With vector arguments, only a batch can say which input row each output row belongs to. Take a last parameter BatchSink."),
  MISPLACED_KEY(
      "@Key needs a table, and may appear once in a method with one type throughout a class. Add an @InputTable parameter, or remove it."),
  TERMINATE_PARAMETER(
      "terminate is called after the last row, so %s would have no value. Keep it in a field; terminate takes only a @Key, a BufferAllocator and the output."),
  ANALYZE_SHAPE(
      "analyze runs on the driver, with no instance. Declare it as static Analysis analyze(...)."),
  ANALYZE_PARAMETER(
      "%s must have the name of an argument of eval, and take a table as a Schema, and any other as a Field or as its value. %s"),
  SAME_TABLE_OVERLOAD(
      "Another overload of %s also takes (%s), so SQL could not choose. Give one another name with @ArrowUdtf(name = \"...\").");

  private final String template;

  TableMessage(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
