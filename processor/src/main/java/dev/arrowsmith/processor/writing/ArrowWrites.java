package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.util.List;
import java.util.Objects;

/** Writes statements that store Java values, null included, in a {@code VectorWriter}. */
final class ArrowWrites {
  private static final CodeBlock LIMITS = Syntax.name("limits");
  private static final CodeBlock AT = Syntax.name("at");

  private final GeneratedClass target;

  ArrowWrites(GeneratedClass target) {
    this.target = target;
  }

  /** A statement without its semicolon. It evaluates {@code source} once. */
  CodeBlock store(
      ValueModel value, CodeBlock writer, CodeBlock row, CodeBlock source, CodeBlock limits) {
    if (value.java().isPrimitive()) {
      return CodeBlock.of(
          "$L.$N($L, $L)", writer, "set" + Syntax.accessor(value.java()), row, source);
    }
    if (value instanceof LeafValue leaf) {
      return CodeBlock.of(
          "$T.set($L, $L, $L)", Api.SLOTS, writer, row, Syntax.fitted(leaf, source, limits));
    }
    String helper =
        target.helper(
            List.of(ArrowWrites.class, value), "write" + Syntax.label(value), m -> write(m, value));
    return CodeBlock.of("$N($L, $L, $L, $L)", helper, writer, row, source, limits);
  }

  private void write(MethodSpec.Builder method, ValueModel value) {
    String name =
        value instanceof RecordValue ? "value" : value instanceof MapValue ? "map" : "values";
    method
        .addParameter(Api.VECTOR_WRITER, "out")
        .addParameter(int.class, "row")
        .addParameter(value.java(), name)
        .addParameter(Api.RESULT_LIMITS, "limits")
        .beginControlFlow("if ($N == null)", name)
        .addStatement("out.setNull(row)")
        .addStatement("return")
        .endControlFlow();
    if (value instanceof RecordValue record) {
      int index = 0;
      for (Component part : record.components()) {
        CodeBlock source = CodeBlock.of("value.$N()", part.javaName());
        method.addStatement(
            store(part.value(), child(index++), Syntax.name("row"), source, LIMITS));
      }
      return;
    }
    boolean array = value instanceof ListValue list && list.isArray();
    method
        .addStatement(array ? "int size = $N.length" : "int size = $N.size()", name)
        .addStatement("int start = out.startElements(row, size)")
        .addStatement("int count = 0");
    // The index is checked because a collection may hold more than its size() said.
    CodeBlock next = CodeBlock.of("int at = start + $T.checkIndex(count++, size)", Objects.class);
    if (value instanceof ListValue list) {
      method
          .beginControlFlow("for ($T element : values)", list.element().java())
          .addStatement(next)
          .addStatement(store(list.element(), child(0), AT, Syntax.name("element"), LIMITS));
    } else {
      MapValue map = (MapValue) value;
      CodeBlock key = Syntax.beginEntryLoop(method, map);
      method
          .addStatement(next)
          .addStatement(store(map.key(), child(0), AT, key, LIMITS))
          .addStatement(store(map.value(), child(1), AT, CodeBlock.of("entry.getValue()"), LIMITS));
    }
    method.endControlFlow();
  }

  private static CodeBlock child(int index) {
    return CodeBlock.of("out.child($L)", index);
  }
}
