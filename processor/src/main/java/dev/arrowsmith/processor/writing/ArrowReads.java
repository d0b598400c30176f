package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.util.ArrayList;
import java.util.List;

/** Writes expressions that read Java values from a {@code VectorReader}. */
final class ArrowReads {
  private static final CodeBlock ROW = Syntax.name("row");
  private static final CodeBlock FIELD = Syntax.name("field");
  private static final CodeBlock POSITION = CodeBlock.of("start + i");

  private final GeneratedClass target;

  ArrowReads(GeneratedClass target) {
    this.target = target;
  }

  /** Reads a slot that may be NULL. {@code field} is an expression that names it in messages. */
  CodeBlock nullable(ValueModel value, CodeBlock reader, CodeBlock row, CodeBlock field) {
    CodeBlock isNull = CodeBlock.of("$L.isNull($L)", reader, row);
    return ValueReads.guarded(value, isNull, row, field, at -> present(value, reader, at, field));
  }

  /** Reads a slot that is not NULL. */
  CodeBlock present(ValueModel value, CodeBlock reader, CodeBlock row, CodeBlock field) {
    if (value instanceof LeafValue leaf) {
      return ValueReads.fromPlain(
          leaf, CodeBlock.of("$L.$N($L)", reader, "get" + leaf.leaf().plain(), row), field);
    }
    String helper =
        target.helper(
            List.of(ArrowReads.class, value), "read" + Syntax.label(value), m -> write(m, value));
    return CodeBlock.of("$N($L, $L, $L)", helper, reader, row, field);
  }

  private void write(MethodSpec.Builder method, ValueModel value) {
    method
        .returns(value.java())
        .addParameter(Api.VECTOR_READER, "in")
        .addParameter(int.class, "row")
        .addParameter(String.class, "field");
    if (value instanceof RecordValue record) {
      List<CodeBlock> parts = new ArrayList<>();
      for (Component part : record.components()) {
        parts.add(
            nullable(part.value(), child(parts.size()), ROW, ValueReads.fieldName(record, part)));
      }
      method.addStatement("return new $T($L)", record.java(), Syntax.lines(parts));
      return;
    }
    method.addStatement("int start = in.start(row)").addStatement("int size = in.size(row)");
    CodeBlock store;
    if (value instanceof ListValue list) {
      Syntax.declareValues(method, list);
      store = Syntax.storeValue(list, nullable(list.element(), child(0), POSITION, FIELD));
    } else {
      MapValue map = (MapValue) value;
      method.addStatement(Syntax.declareEntries(map));
      store =
          CodeBlock.of(
              "entries.put($L,$W$L)",
              present(map.key(), child(0), POSITION, FIELD),
              nullable(map.value(), child(1), POSITION, FIELD));
    }
    method
        .beginControlFlow("for (int i = 0; i < size; i++)")
        .addStatement(store)
        .endControlFlow()
        .addStatement("return $N", value instanceof ListValue ? "values" : "entries");
  }

  private static CodeBlock child(int index) {
    return CodeBlock.of("in.child($L)", index);
  }
}
