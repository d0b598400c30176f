package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Kinds;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.List;
import java.util.Locale;

/**
 * Writes expressions that turn Spark's stored values into Java values. Each takes an expression for
 * the value's Spark type, which it uses only where a nested decimal's precision must be known.
 */
final class SparkReads extends ValueReads {
  private static final CodeBlock STORED = Syntax.name("stored");
  private static final CodeBlock TYPE = Syntax.name("type");
  private static final CodeBlock I = Syntax.name("i");

  SparkReads(GeneratedClass target) {
    super(target);
  }

  /** Converts an argument of the type that {@link SparkWrites#storedType} gives. */
  CodeBlock argument(ValueParameter parameter, CodeBlock stored, CodeBlock type) {
    CodeBlock value = decode(parameter.value(), stored, type, Syntax.text(parameter.javaName()));
    return parameter.argument().nullable() && !value.equals(stored)
        ? CodeBlock.of("$L == null ? $L : $L", stored, Syntax.absent(parameter.value()), value)
        : asDeclared(parameter, value);
  }

  /** Converts a stored value whose static type is {@code Object}, even for a primitive. */
  CodeBlock boxed(
      ValueModel value, CodeBlock stored, boolean mayBeNull, CodeBlock type, String name) {
    TypeName storedType = Kinds.stored(value.sql().kind());
    CodeBlock cast = storedType.isPrimitive() ? Syntax.cast(storedType.box(), stored) : stored;
    CodeBlock decoded = decode(value, cast, type, Syntax.text(name));
    return mayBeNull && !value.java().isPrimitive()
        ? CodeBlock.of("$L == null ? $L : $L", stored, Syntax.absent(value), decoded)
        : decoded;
  }

  /** Reads a group's column from {@code stored}, which has as many slots as the variable rows. */
  CodeBlock column(ValueParameter parameter, CodeBlock stored, CodeBlock type) {
    ListValue list = (ListValue) parameter.value();
    String helper =
        helper(
            "collect",
            list,
            method -> {
              method
                  .addParameter(Object.class, "column")
                  .addParameter(int.class, "size")
                  .addParameter(Object.class, "type");
              returnList(method, list, new Slot(Syntax.name("column"), I, TYPE));
            });
    return CodeBlock.of(
        "$N($L, rows, $L, $L)",
        helper,
        stored,
        type,
        last(list, Syntax.text(parameter.javaName())));
  }

  /** Converts a stored value that is not NULL: a primitive, its box, or an {@code Object}. */
  private CodeBlock decode(ValueModel value, CodeBlock stored, CodeBlock type, CodeBlock field) {
    if (value instanceof ConvertedValue converted) {
      return convert(converted, decode(converted.stored(), stored, type, field), field);
    } else if (value.sql().kind() == Kind.ANY) {
      return opaque(value, CodeBlock.of("of($L)", stored));
    } else if (value instanceof ListValue list && isView(list)) {
      ValueModel element = list.element();
      return CodeBlock.of("$L.<$T>list($L)", Syntax.valuesOf(element), element.java(), stored);
    }
    if (value instanceof LeafValue leaf && leaf.leaf() == Leaf.VARIANT) {
      return call("variant", stored, field);
    } else if (value instanceof LeafValue leaf) {
      boolean isPlain = Kinds.stored(leaf.sql().kind()).isPrimitive();
      String conversion = leaf.leaf().plain().toLowerCase(Locale.ROOT);
      return fromPlain(leaf, isPlain ? stored : call(conversion, stored), field);
    }
    if (value instanceof ListValue list && list.element().java().isPrimitive()) {
      return call(list.element().java() + "s", stored, field);
    }
    return needsType(value)
        ? CodeBlock.of("$N($L, $L, $L)", reader(value), stored, type, last(value, field))
        : CodeBlock.of("$N($L, $L)", reader(value), stored, last(value, field));
  }

  private static boolean isView(ListValue list) {
    return list.element() instanceof LeafValue leaf
        && leaf.leaf() == Leaf.ANY
        && Syntax.erased(list.java()).equals(ClassName.get(List.class));
  }

  private static CodeBlock opaque(ValueModel value, CodeBlock read) {
    CodeBlock call = CodeBlock.of("$L.$L", Syntax.valuesOf(value), read);
    return Syntax.cast(value.java(), call);
  }

  @Override
  CodeBlock isNull(Slot slot) {
    return call("isNull", slot.container(), slot.index());
  }

  @Override
  CodeBlock present(ValueModel value, Slot slot, CodeBlock field) {
    if (value instanceof ConvertedValue converted) {
      return convert(converted, present(converted.stored(), slot, field), field);
    }
    CodeBlock at = CodeBlock.of("$L, $L", slot.container(), slot.index());
    Kind kind = value.sql().kind();
    CodeBlock stored =
        switch (kind.storage) {
          case ANY -> opaque(value, CodeBlock.of("at($L)", at));
          case TEXT -> call("textAt", at);
          case BINARY -> call("binaryAt", at);
          case VARIANT -> call("variantAt", at);
          case DECIMAL -> call("decimalAt", at, slot.type());
          case ARRAY -> call("arrayAt", at);
          case MAP -> call("mapAt", at);
          case STRUCT -> call("structAt", at, CodeBlock.of("$L", value.sql().members().size()));
          case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
              call(Kinds.stored(kind) + "At", at);
        };
    return kind == Kind.ANY ? stored : decode(value, stored, slot.type(), field);
  }

  @Override
  void open(MethodSpec.Builder method, ValueModel nested) {
    method.addParameter(Object.class, "stored");
    if (needsType(nested)) {
      method.addParameter(Object.class, "type");
    }
    if (nested instanceof MapValue) {
      method
          .addStatement("$T keys = $L", Object.class, call("keys", STORED))
          .addStatement("$T values = $L", Object.class, call("values", STORED))
          .addStatement("int size = $L", call("size", Syntax.name("keys")));
    } else if (nested instanceof ListValue) {
      method.addStatement("int size = $L", call("size", STORED));
    }
  }

  @Override
  Slot part(ValueModel nested, int member) {
    CodeBlock number = CodeBlock.of("$L", member);
    return new Slot(
        nested instanceof MapValue ? Syntax.name(member == 0 ? "keys" : "values") : STORED,
        nested instanceof RecordValue ? number : I,
        call("memberType", TYPE, number));
  }

  private static boolean needsType(ValueModel value) {
    return value.sql().contains(Kind.DECIMAL);
  }

  private static CodeBlock call(String method, CodeBlock... arguments) {
    return Syntax.call(Api.FROM_SPARK, method, arguments);
  }
}
