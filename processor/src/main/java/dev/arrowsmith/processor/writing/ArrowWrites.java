package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.StateValue.Part;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import java.util.List;
import java.util.Objects;

/** Writes statements that store Java values, null included, in a {@code VectorWriter}. */
final class ArrowWrites extends ValueWrites {
  ArrowWrites(GeneratedClass target) {
    super(target);
  }

  /** A statement without its semicolon. It evaluates {@code source} once. */
  CodeBlock store(ValueModel value, String writer, String row, CodeBlock source, CodeBlock limits) {
    if (value instanceof ConvertedValue) {
      Part stored = unconverted(new Part(value, source, limits));
      return store(stored.value(), writer, row, stored.source(), limits);
    } else if (value.java().isPrimitive()) {
      return CodeBlock.of("$L.set$L($L, $L)", writer, Syntax.accessor(value.java()), row, source);
    }
    return value instanceof LeafValue leaf
        ? CodeBlock.of(
            "$T.set($L, $L, $L)",
            leaf.leaf() == Leaf.VARIANT ? Api.VARIANTS : Api.SLOTS,
            writer,
            row,
            fitted(leaf, source, limits))
        : CodeBlock.of("$N($L, $L, $L, $L)", writer(value), writer, row, source, limits);
  }

  @Override
  CodeBlock open(MethodSpec.Builder method) {
    method.addParameter(Api.VECTOR_WRITER, "out").addParameter(int.class, "row");
    return CodeBlock.of("out.setNull(row);\nreturn;\n");
  }

  @Override
  void storeRecord(MethodSpec.Builder method, List<Part> components) {
    storeInChildren(method, components, "row");
  }

  @Override
  void storeEach(MethodSpec.Builder method, CodeBlock size, CodeBlock loop, List<Part> parts) {
    method
        .addStatement("int size = $L", size)
        .addStatement("int start = out.startElements(row, size)")
        .addCode(loop)
        // The index is checked because a collection may hold more than its size() said.
        .addStatement("int at = start + $T.checkIndex(count++, size)", Objects.class);
    storeInChildren(method, parts, "at");
    method.endControlFlow();
  }

  private void storeInChildren(MethodSpec.Builder method, List<Part> parts, String row) {
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      method.addStatement(
          store(part.value(), "out.child(" + i + ")", row, part.source(), part.limits()));
    }
  }
}
