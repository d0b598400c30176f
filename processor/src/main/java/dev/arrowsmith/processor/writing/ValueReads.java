package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import java.util.function.UnaryOperator;

/** What reading from Arrow and reading from Spark's rows have in common. */
final class ValueReads {
  private ValueReads() {}

  /** The Java value of a leaf whose stored number, text, bytes or decimal is {@code plain}. */
  static CodeBlock fromPlain(LeafValue value, CodeBlock plain, CodeBlock field) {
    if (value.leaf() == Leaf.ENUM) {
      return CodeBlock.of("$T.constant($T.class, $L, $L)", Api.VALUES, value.java(), plain, field);
    }
    return value.leaf().isTime()
        ? CodeBlock.of("$T.$N($L)", Api.VALUES, value.leaf().timeFactory(), plain)
        : plain;
  }

  /** Reads a slot that may be NULL: null for a reference, and an error for a primitive. */
  static CodeBlock guarded(
      ValueModel value,
      CodeBlock isNull,
      CodeBlock index,
      CodeBlock field,
      UnaryOperator<CodeBlock> readAt) {
    return value.java().isPrimitive()
        ? readAt.apply(CodeBlock.of("$T.present($L, $L, $L)", Api.VALUES, isNull, index, field))
        : CodeBlock.of("$L ? null : $L", isNull, readAt.apply(index));
  }

  /** How messages name a record's component. */
  static CodeBlock fieldName(ValueModel record, ValueModel.Component component) {
    return CodeBlock.of("$S", Syntax.label(record) + "." + component.javaName());
  }
}
