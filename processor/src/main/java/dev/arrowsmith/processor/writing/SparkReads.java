package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Kinds;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes expressions that turn Spark's stored values into Java values. Each takes an expression for
 * the value's Spark type, which it uses only where a nested decimal's precision must be known.
 */
final class SparkReads {
  private static final CodeBlock FIELD = Syntax.name("field");

  private final GeneratedClass target;

  SparkReads(GeneratedClass target) {
    this.target = target;
  }

  /** Converts a stored value that is not NULL: a primitive, its box, or an {@code Object}. */
  CodeBlock decode(ValueModel value, CodeBlock stored, CodeBlock type, CodeBlock field) {
    if (value instanceof LeafValue leaf) {
      CodeBlock plain =
          Kinds.stored(leaf.sql().kind()).isPrimitive()
              ? stored
              : call(leaf.leaf().plain().toLowerCase(Locale.ROOT), stored);
      return ValueReads.fromPlain(leaf, plain, field);
    }
    if (value instanceof ListValue list && list.element().java().isPrimitive()) {
      return call(list.element().java() + "s", stored, field);
    }
    String helper =
        target.helper(
            List.of(SparkReads.class, value), "read" + Syntax.label(value), m -> write(m, value));
    return needsType(value)
        ? CodeBlock.of("$N($L, $L, $L)", helper, stored, type, field)
        : CodeBlock.of("$N($L, $L)", helper, stored, field);
  }

  /** Converts an argument of the type that {@link SparkWrites#storedType} gives. */
  CodeBlock argument(ValueParameter parameter, CodeBlock stored, CodeBlock type) {
    CodeBlock value =
        decode(parameter.value(), stored, type, CodeBlock.of("$S", parameter.javaName()));
    return parameter.argument().nullable() && !value.equals(stored)
        ? CodeBlock.of("$L == null ? null : $L", stored, value)
        : value;
  }

  /** Converts a stored value whose static type is {@code Object}, even for a primitive. */
  CodeBlock boxed(
      ValueModel value, CodeBlock stored, boolean mayBeNull, CodeBlock type, CodeBlock field) {
    TypeName storedType = Kinds.stored(value.sql().kind());
    CodeBlock cast =
        storedType.isPrimitive() ? CodeBlock.of("($T) $L", storedType.box(), stored) : stored;
    CodeBlock decoded = decode(value, cast, type, field);
    return mayBeNull && !value.java().isPrimitive()
        ? CodeBlock.of("$L == null ? null : $L", stored, decoded)
        : decoded;
  }

  /** Reads slot {@code index} of a row, struct or array, where it may be NULL. */
  CodeBlock slot(
      ValueModel value, CodeBlock container, CodeBlock index, CodeBlock type, CodeBlock field) {
    return ValueReads.guarded(
        value,
        call("isNull", container, index),
        index,
        field,
        at -> decode(value, stored(value, container, at, type), type, field));
  }

  /** Gets the stored value in a slot that is not NULL. */
  CodeBlock stored(ValueModel value, CodeBlock container, CodeBlock index, CodeBlock type) {
    Kind kind = value.sql().kind();
    return switch (kind.storage) {
      case TEXT -> call("textAt", container, index);
      case BINARY -> call("binaryAt", container, index);
      case DECIMAL -> call("decimalAt", container, index, type);
      case ARRAY -> call("arrayAt", container, index);
      case MAP -> call("mapAt", container, index);
      case STRUCT ->
          call("structAt", container, index, CodeBlock.of("$L", value.sql().members().size()));
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
          call(Kinds.stored(kind) + "At", container, index);
    };
  }

  private void write(MethodSpec.Builder method, ValueModel value) {
    method.returns(value.java()).addParameter(Object.class, "stored");
    if (needsType(value)) {
      method.addParameter(Object.class, "type");
    }
    method.addParameter(String.class, "field");
    CodeBlock stored = Syntax.name("stored");
    CodeBlock i = Syntax.name("i");
    if (value instanceof RecordValue record) {
      List<CodeBlock> parts = new ArrayList<>();
      for (Component part : record.components()) {
        int index = parts.size();
        parts.add(
            slot(
                part.value(),
                stored,
                CodeBlock.of("$L", index),
                memberType(index),
                ValueReads.fieldName(record, part)));
      }
      method.addStatement("return new $T($L)", record.java(), Syntax.lines(parts));
      return;
    }
    CodeBlock store;
    if (value instanceof ListValue list) {
      method.addStatement("int size = $L", call("size", stored));
      Syntax.declareValues(method, list);
      store = Syntax.storeValue(list, slot(list.element(), stored, i, memberType(0), FIELD));
    } else {
      MapValue map = (MapValue) value;
      CodeBlock keys = Syntax.name("keys");
      method
          .addStatement("$T keys = $L", Object.class, call("keys", stored))
          .addStatement("$T values = $L", Object.class, call("values", stored))
          .addStatement("int size = $L", call("size", keys))
          .addStatement(Syntax.declareEntries(map));
      store =
          CodeBlock.of(
              "entries.put($L,$W$L)",
              decode(map.key(), stored(map.key(), keys, i, memberType(0)), memberType(0), FIELD),
              slot(map.value(), Syntax.name("values"), i, memberType(1), FIELD));
    }
    method
        .beginControlFlow("for (int i = 0; i < size; i++)")
        .addStatement(store)
        .endControlFlow()
        .addStatement("return $N", value instanceof ListValue ? "values" : "entries");
  }

  private static boolean needsType(ValueModel value) {
    return value.sql().contains(Kind.DECIMAL);
  }

  private static CodeBlock memberType(int index) {
    return call("memberType", Syntax.name("type"), CodeBlock.of("$L", index));
  }

  private static CodeBlock call(String method, CodeBlock... arguments) {
    return CodeBlock.of(
        "$T.$N($L)", Api.FROM_SPARK, method, CodeBlock.join(List.of(arguments), ", "));
  }
}
