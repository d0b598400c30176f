package dev.arrowsmith.processor.diagnostic;

/** The errors of {@code @ArrowUdf} methods. */
public enum ScalarMessage implements Message {
  NO_RESULT(
      "A scalar function must give a result. Return a value, or take Arrow vectors and fill one"
          + " marked @Out."),
  BATCH_SHAPE(
      "A method on Arrow vectors must return void and fill exactly one vector parameter marked"
          + " @Out."),
  VALUE_IN_BATCH(
      "%s is a single value, but the method sees a batch. Make it an Arrow vector, or mark it"
          + " @Const."),
  ALLOCATOR_IN_ROW_METHOD("Only a method on Arrow vectors can take a BufferAllocator. Remove it."),
  SAME_OVERLOAD(
      "Another overload of %s also takes (%s), so SQL could not choose. Give one another name with"
          + " @ArrowUdf(name = \"...\").");

  private final String template;

  ScalarMessage(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
