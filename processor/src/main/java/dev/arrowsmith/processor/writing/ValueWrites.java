package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Writes the code that hands Java values, null included, to SQL. Records, lists and maps are taken
 * apart here; a subclass names the calls that store their parts in Arrow's form or in Spark's.
 */
abstract class ValueWrites {
  static final CodeBlock LIMITS = Syntax.name("limits");

  private final GeneratedClass target;

  /** A value inside a nested one, with expressions for it and for the limits that it must fit. */
  record Part(ValueModel value, CodeBlock source, CodeBlock limits) {
    /** A component of the record or bean in the variable {@code value}. */
    static Part of(Component component) {
      return new Part(component.value(), ConversionCode.getting(component), LIMITS);
    }
  }

  ValueWrites(GeneratedClass target) {
    this.target = target;
  }

  /** Declares what a writing method takes first and returns, and gives its statements for null. */
  abstract CodeBlock open(MethodSpec.Builder method);

  abstract void storeRecord(MethodSpec.Builder method, List<Part> components);

  /**
   * Stores a list's elements or a map's entries.
   *
   * @param loop opens the block that runs for each, and declares {@code count} before it
   * @param parts an element, or a key and a value
   */
  abstract void storeEach(
      MethodSpec.Builder method, CodeBlock size, CodeBlock loop, List<Part> parts);

  /** Rounds and range-checks a result, if its type has limits and any are given. */
  static CodeBlock fitted(LeafValue leaf, CodeBlock value, CodeBlock limits) {
    if (limits.isEmpty()) {
      return value;
    } else if (leaf.leaf() == Leaf.DECIMAL) {
      return CodeBlock.of(
          "$L.fit($L, $L, $L)", limits, value, leaf.sql().precision(), leaf.sql().scale());
    }
    return leaf.leaf().isTime() ? CodeBlock.of("$L.fit($L)", limits, value) : value;
  }

  /** What is left of {@code part} after its converters. */
  final Part unconverted(Part part) {
    if (!(part.value() instanceof ConvertedValue converted)) {
      return part;
    }
    CodeBlock body =
        ConversionCode.converting(
            converted, Optional.of(CodeBlock.of("null")), Syntax.text("the result"));
    String helper =
        target.helper(
            List.of("from", converted),
            "from" + Syntax.label(converted),
            method ->
                method
                    .returns(converted.stored().java())
                    .addParameter(converted.conversion().takes(), "value")
                    .addCode(body));
    CodeBlock call = CodeBlock.of("$N($L)", helper, part.source());
    return unconverted(new Part(converted.stored(), call, part.limits()));
  }

  /** The record or bean for the row that a table function has {@code emitted}, as an Object. */
  final CodeBlock row(ValueModel row, CodeBlock emitted) {
    CodeBlock record =
        unconverted(new Part(row, Syntax.cast(row.java(), emitted), LIMITS)).source();
    return row instanceof ConvertedValue ? Syntax.call(Api.JAVA_FORMS, "row", record) : record;
  }

  /** The name of the method that writes {@code nested}. It takes the value and the limits last. */
  final String writer(ValueModel nested) {
    return target.helper(
        List.of("write", nested), "write" + Syntax.label(nested), method -> write(method, nested));
  }

  private void write(MethodSpec.Builder method, ValueModel nested) {
    String name =
        nested instanceof RecordValue ? "value" : nested instanceof MapValue ? "map" : "values";
    CodeBlock whenNull = open(method);
    method
        .addParameter(nested.java(), name)
        .addParameter(Api.RESULT_LIMITS, "limits")
        .beginControlFlow("if ($N == null)", name)
        .addCode(whenNull)
        .endControlFlow();
    CodeBlock.Builder loop = CodeBlock.builder().addStatement("int count = 0");
    if (nested instanceof RecordValue record) {
      storeRecord(method, record.components().stream().map(Part::of).toList());
    } else if (nested instanceof ListValue list) {
      loop.beginControlFlow("for ($T element : values)", list.element().java());
      CodeBlock size = CodeBlock.of(list.isArray() ? "values.length" : "values.size()");
      Part element = new Part(list.element(), Syntax.name("element"), LIMITS);
      storeEach(method, size, loop.build(), List.of(element));
    } else {
      List<Part> parts = beginEntries(loop, (MapValue) nested);
      storeEach(method, CodeBlock.of("map.size()"), loop.build(), parts);
    }
  }

  /** Opens a loop over the entries of {@code map}, and returns the checked key and the value. */
  private List<Part> beginEntries(CodeBlock.Builder loop, MapValue map) {
    Part given = unconverted(new Part(map.key(), CodeBlock.of("entry.getKey()"), LIMITS));
    ValueModel type = given.value();
    CodeBlock key = given.source();
    boolean mayMerge = true;
    if (type instanceof LeafValue leaf) {
      key = fitted(leaf, key, LIMITS);
      mayMerge = leaf.leaf().mergesValues() || map.key() instanceof ConvertedValue;
    }
    Part part =
        new Part(type, Syntax.name("key"), type instanceof LeafValue ? Syntax.NOTHING : LIMITS);
    if (mayMerge) {
      loop.addStatement("$T<$T> seen = new $T<>()", Set.class, Object.class, HashSet.class);
    }
    loop.beginControlFlow("for (var entry : map.entrySet())")
        .addStatement("$T key = $T.key($L)", type.java(), Api.VALUES, key);
    if (mayMerge) {
      loop.addStatement(
          "$T.newKey(seen, $L)",
          Api.VALUES,
          type instanceof LeafValue ? part.source() : sameness(part));
    }
    return List.of(part, new Part(map.value(), CodeBlock.of("entry.getValue()"), LIMITS));
  }

  /** An object that equals another only where the two parts are equal in SQL. */
  private CodeBlock sameness(Part given) {
    Part part = unconverted(given);
    ValueModel value = part.value();
    if (value instanceof LeafValue leaf) {
      return Syntax.call(Api.VALUES, "sameness", fitted(leaf, part.source(), part.limits()));
    } else if (!(value instanceof RecordValue || value instanceof ListValue)) {
      return part.source();
    }
    String helper =
        target.helper(
            List.of("sameness", value),
            "samenessOf" + Syntax.label(value),
            method -> listParts(method, value));
    return CodeBlock.of("$N($L, limits)", helper, part.source());
  }

  private void listParts(MethodSpec.Builder method, ValueModel nested) {
    method
        .returns(Object.class)
        .addParameter(nested.java(), "value")
        .addParameter(Api.RESULT_LIMITS, "limits")
        .beginControlFlow("if (value == null)")
        .addStatement("return null")
        .endControlFlow()
        .addStatement("$T<$T> parts = new $T<>()", List.class, Object.class, ArrayList.class);
    if (nested instanceof ListValue list) {
      Part element = new Part(list.element(), Syntax.name("element"), LIMITS);
      method
          .beginControlFlow("for ($T element : value)", list.element().java())
          .addStatement("parts.add($L)", sameness(element))
          .endControlFlow();
    } else {
      for (Component component : ((RecordValue) nested).components()) {
        method.addStatement("parts.add($L)", sameness(Part.of(component)));
      }
    }
    method.addStatement("return parts");
  }
}
