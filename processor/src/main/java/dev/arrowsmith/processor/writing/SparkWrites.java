package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Kinds;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.StateValue.Part;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;

/** Writes expressions that turn Java values, null included, into Spark's stored values. */
final class SparkWrites extends ValueWrites {
  SparkWrites(GeneratedClass target) {
    super(target);
  }

  /** The Java type of a stored value: a primitive unless it may be null, else a box or Object. */
  static TypeName storedType(ValueModel value, boolean mayBeNull) {
    TypeName stored = Kinds.stored(value.sql().kind());
    return mayBeNull ? stored.box() : stored;
  }

  /** The statements with which an entry returns the result of {@code call}. */
  CodeBlock returning(ValueModel result, CodeBlock call) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (result.java().isPrimitive()) {
      return code.addStatement("return $L", call).build();
    }
    return code.addStatement("$T value = $L", result.java(), call)
        .addStatement("return $L", encode(result, Syntax.name("value"), CodeBlock.of("limits()")))
        .build();
  }

  /** Converts {@code source}, which it evaluates once. */
  private CodeBlock encode(ValueModel value, CodeBlock source, CodeBlock limits) {
    if (value instanceof ConvertedValue) {
      return encoded(unconverted(new Part(value, source, limits)));
    } else if (value.sql().kind() == ValueType.Kind.ANY) {
      return CodeBlock.of("$L.stored($L)", Syntax.valuesOf(value), source);
    }
    if (value instanceof LeafValue leaf) {
      if (leaf.java().box().isBoxedPrimitive()) {
        return source;
      } else if (leaf.leaf() == Leaf.VARIANT) {
        return Syntax.call(Api.TO_SPARK, "variant", source);
      }
      CodeBlock fitted = fitted(leaf, source, limits);
      return leaf.leaf() == Leaf.DECIMAL
          ? CodeBlock.of("$T.decimal($L, $L)", Api.TO_SPARK, fitted, leaf.sql().precision())
          : CodeBlock.of("$T.value($L)", Api.TO_SPARK, fitted);
    }
    if (value instanceof ListValue list && list.element().java().isPrimitive()) {
      return CodeBlock.of("$T.array($L)", Api.TO_SPARK, source);
    }
    return CodeBlock.of("$N($L, $L)", writer(value), source, limits);
  }

  @Override
  CodeBlock open(MethodSpec.Builder method) {
    method.returns(Object.class);
    return CodeBlock.of("return null;\n");
  }

  @Override
  void storeRecord(MethodSpec.Builder method, List<Part> components) {
    CodeBlock fields = Syntax.lines(components.stream().map(this::encoded).toList());
    method.addStatement("return $T.struct(new $T[] {$L})", Api.TO_SPARK, Object.class, fields);
  }

  @Override
  void storeEach(MethodSpec.Builder method, CodeBlock size, CodeBlock loop, List<Part> parts) {
    String declare = "$1T[] $2N = new $1T[$3L]";
    if (parts.size() == 1) {
      method
          .addStatement(declare, Object.class, "stored", size)
          .addCode(loop)
          .addStatement("stored[count++] = $L", encoded(parts.get(0)))
          .endControlFlow()
          .addStatement("return $T.array(stored)", Api.TO_SPARK);
    } else {
      method
          .addStatement(declare, Object.class, "keys", size)
          .addStatement(declare, Object.class, "values", "keys.length")
          .addCode(loop)
          .addStatement("keys[count] = $L", encoded(parts.get(0)))
          .addStatement("values[count++] = $L", encoded(parts.get(1)))
          .endControlFlow()
          .addStatement("return $T.map(keys, values)", Api.TO_SPARK);
    }
  }

  CodeBlock encoded(Part part) {
    return encode(part.value(), part.source(), part.limits());
  }
}
